extends RefCounted
## Ends the order of a CharacterBody that has run into its target. Only Godot's physics knows the shapes of the two,
## so the distance at which they touched serves as the order's stop radius, during each step alone.

const Aims := preload("aims.gd")
const Link := preload("link.gd")
## The share of that distance by which they may part again before the body follows.
const SLACK := 0.05

var _link: Link
## By the instance id of the agent, which may be freed at any time.
var _touches: Dictionary[int, Touch] = {}


class Touch:
	var target: Node
	var reach: float
	var own_stop_radius: float


func _init(link: Link) -> void:
	_link = link


## After the member's parent has moved.
func note(member: VeerEntity) -> void:
	var parent := member.get_parent()
	if not (parent is CharacterBody2D or parent is CharacterBody3D) or _touches.has(member.get_instance_id()):
		return
	var target: Variant = member.get(&"target")
	if not is_instance_valid(target):
		return
	var node: Node = target
	var body := Aims.body_of(node)
	# A static body is one of Veer's solids, or else the floor.
	if body is StaticBody3D or not (body is PhysicsBody2D or body is PhysicsBody3D):
		return
	for index: int in parent.call(&"get_slide_collision_count"):
		var collision: Object = parent.call(&"get_slide_collision", index)
		if collision.call(&"get_collider") == body:
			var touch := Touch.new()
			touch.target = node
			touch.reach = _distance(parent, _place_in_physics(body)) * (1 + SLACK)
			_touches[member.get_instance_id()] = touch


## Before a step.
func widen() -> void:
	for instance: int in _touches.keys():
		var agent := instance_from_id(instance) as VeerEntity
		var touch := _touches[instance]
		if agent != null and _link.driven.has(agent) and _still_holds(agent, touch):
			touch.own_stop_radius = agent.get(&"stop_radius")
			agent._write("Navigate", "stopRadius", maxf(touch.own_stop_radius, touch.reach))
		else:
			_touches.erase(instance)


## After it.
func narrow() -> void:
	for instance in _touches:
		var agent := instance_from_id(instance) as VeerEntity
		if agent != null:
			agent._write("Navigate", "stopRadius", _touches[instance].own_stop_radius)


func _still_holds(agent: VeerEntity, touch: Touch) -> bool:
	if not is_instance_valid(touch.target) or not touch.target.is_inside_tree() or agent.get(&"target") != touch.target:
		return false
	return _distance(agent.get_parent(), Aims.body_of(touch.target).get(&"global_position")) <= touch.reach


## Where it was touched: a body that a script has moved stays behind there until the physics next steps.
static func _place_in_physics(body: Node) -> Variant:
	if body is PhysicsBody2D:
		return PhysicsServer2D.body_get_state((body as PhysicsBody2D).get_rid(), PhysicsServer2D.BODY_STATE_TRANSFORM).origin
	return PhysicsServer3D.body_get_state((body as PhysicsBody3D).get_rid(), PhysicsServer3D.BODY_STATE_TRANSFORM).origin


## Along the axes that are steered.
func _distance(from: Node, to: Variant) -> float:
	if from is Node2D:
		var way: Vector2 = to - (from as Node2D).global_position
		return way.length()
	var offset: Vector3 = to - (from as Node3D).global_position
	var space: int = _link.settings.space
	return (offset * Vector3(1, int(space != Veer.SPACE_XZ), int(space != Veer.SPACE_XY))).length()
