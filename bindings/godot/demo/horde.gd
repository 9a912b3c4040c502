extends Node3D
## Thousands of enemies without nodes chase a hero: a prefab, contact damage, a query and knock-back.

const COUNT := 5000
const BLAST_RADIUS := 7.0
const BLAST_TICKS := 75

var kills: int = 0

var _random := RandomNumberGenerator.new()
var _is_played: bool = false

@onready var _world: VeerWorld3D = $World
@onready var _hero: Node3D = $Hero
@onready var _agent: VeerAgent3D = $Hero/Agent
@onready var _hitbox: VeerHitbox3D = $Hero/Agent/Hitbox


func _ready() -> void:
	_random.seed = 1
	for pillar in 24:
		_raise_pillar(Vector3.RIGHT.rotated(Vector3.UP, 2.4 * pillar) * (7 + 1.3 * pillar))
	for zombie in COUNT:
		_spawn(Vector3.RIGHT.rotated(Vector3.UP, 2.4 * zombie) * sqrt(400 + 0.8 * zombie))
	_world.stepped.connect(_play)
	_world.entity_destroyed.connect(_replace)


func status() -> String:
	var health := _hitbox.health if _agent.entity != 0 else 0.0
	return "Arrow keys to run. %d enemies, %d slain, health %d" % [COUNT, kills, health]


func _play() -> void:
	if _agent.entity == 0:
		return
	var keys := Input.get_vector(&"ui_left", &"ui_right", &"ui_up", &"ui_down")
	_is_played = _is_played or keys != Vector2.ZERO
	var tick := _world.simulation.tick()
	if _is_played:
		_agent.target_position = _hero.position + 3 * Vector3(keys.x, 0, keys.y)
	else:
		_agent.target_position = Vector3.RIGHT.rotated(Vector3.UP, tick / 100.0) * 4
	if tick % BLAST_TICKS == 0:
		_blast(_world.simulation, _hero.position)


func _blast(simulation: VeerSimulation3D, center: Vector3) -> void:
	for found: Dictionary in simulation.query({"center": center, "radius": BLAST_RADIUS, "tag": "zombie"}):
		var health: float = simulation.get_field(found.entity, "Hitbox", "health")
		simulation.set_field(found.entity, "Hitbox", "health", maxf(health - 10, 0))
		simulation.impulse(found.entity, center.direction_to(simulation.position(found.entity)) * 25)


func _replace(_id: String) -> void:
	kills += 1
	_spawn(_hero.position + Vector3.RIGHT.rotated(Vector3.UP, _random.randf() * TAU) * 60)


func _spawn(at: Vector3) -> void:
	_world.simulation.send({"command": "spawn", "prefab": "Zombie", "position": at})


func _raise_pillar(at: Vector3) -> void:
	var shape := CylinderShape3D.new()
	shape.radius = 1.2
	shape.height = 5
	var holder := CollisionShape3D.new()
	holder.shape = shape
	var mesh := CylinderMesh.new()
	mesh.top_radius = shape.radius
	mesh.bottom_radius = shape.radius
	mesh.height = shape.height
	var look := MeshInstance3D.new()
	look.mesh = mesh
	var pillar := StaticBody3D.new()
	pillar.position = at
	pillar.add_child(holder)
	pillar.add_child(look)
	add_child(pillar)
