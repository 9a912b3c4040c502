extends Node2D
## A boss from a scene file, a ship of nodes, and all their bullets in one MultiMesh.

const SPEED := 260.0
const SCREEN := Rect2(16, 48, 1120, 584)

var grazes: int = 0
var phase: int = 0

var _is_played: bool = false

@onready var _world: VeerWorld2D = $World
@onready var _ship: Node2D = $Ship
@onready var _pilot: VeerEntity = $Ship/Entity
@onready var _boss: VeerEntity = $Boss/Entity


func _ready() -> void:
	_pilot.missile_grazed.connect(func(_missile: String, _target: String) -> void: grazes += 1)
	_boss.boss_phase_changed.connect(_begin_phase)
	for entity: VeerEntity in [_pilot, _boss]:
		entity.entity_destroyed.connect((entity.get_parent() as Node2D).hide)


func _physics_process(delta: float) -> void:
	var keys := Input.get_vector(&"ui_left", &"ui_right", &"ui_up", &"ui_down")
	_is_played = _is_played or keys != Vector2.ZERO
	if not _is_played:
		keys = Vector2(cos(_world.simulation.tick() / 80.0) * 0.6, 0)
	_ship.position = (_ship.position + keys * SPEED * delta).clamp(SCREEN.position, SCREEN.end)
	if Input.is_action_just_pressed(&"ui_accept"):
		_world.simulation.destroy_all({"component": "Missile", "team": "monster", "center": _ship.position, "radius": 300})


func status() -> String:
	var bullets := _world.simulation.entities("Missile").size()
	return "Arrow keys to fly, Space for a bomb. Boss %d, ship %d, %d grazes, %d bullets" % [
		_health_of(_boss), _health_of(_pilot), grazes, bullets
	]


func _health_of(fighter: VeerEntity) -> float:
	return _world.simulation.get_field(fighter.entity, "Hitbox", "health") if fighter.entity != 0 else 0.0


func _begin_phase(_id: String, begun: int) -> void:
	phase = begun
