extends "../suite.gd"

const Examples := preload("../manual/examples.gd")
const Hunt := preload("../manual/hunt.tscn")

var world: VeerWorld2D
var wolf: Sprite2D


func _ready() -> void:
	var level := add(Hunt.instantiate())
	world = level.get_node("VeerWorld2D")
	wolf = level.get_node("Wolf")


func test_the_wolf_arrives() -> void:
	await frames(420)
	near(wolf.position, Vector2(400, 300), 0.5)
	equal(wolf.modulate, Color.GREEN)


func test_the_horde() -> void:
	add(VeerAgent2D.new(), world, {"name": "Bat", "is_prefab": true, "tags": PackedStringArray(["bat"])})
	Examples.horde(world, wolf)
	var bats := world.simulation.entities("", "bat")
	equal(bats.size(), 10_000)
	world.step()
	# A bat's radius is 10, so the one that is 89 away is found, and not the one that is 91 away.
	check(world.simulation.velocity(bats[39]).y < -100 and world.simulation.velocity(bats[41]) == Vector2.ZERO)


func test_rewinding() -> void:
	await frames(20)
	var before := wolf.position
	check(Examples.rewind(world))
	equal(wolf.position, before)


func test_rolling_back() -> void:
	Examples.roll_back(world)
	near(wolf.position, Vector2(0, 90), 1)


func test_rules() -> void:
	Examples.rules(world)
	world.step()
	equal(world.simulation.get_field("Wolf", "Mana", "points"), 11)


func test_a_route() -> void:
	var way := Examples.route()
	equal([way[0], way[-1]], [Vector2.ZERO, Vector2(200, 0)])
	check(Array(way).any(func(corner: Vector2) -> bool: return corner.y < -59))
