extends Node
## Switches between the three games. Each also runs alone, and plays itself until you touch it.

const GAMES: Array[PackedScene] = [preload("rts.tscn"), preload("horde.tscn"), preload("boss.tscn")]

var game: Node

@onready var _status: Label = $Menu/Status


func _ready() -> void:
	show_game(0)


func _process(_delta: float) -> void:
	_status.text = game.call(&"status")


func show_game(index: int) -> void:
	if game != null:
		game.free()
	game = GAMES[index].instantiate()
	add_child(game)
