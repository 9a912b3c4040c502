@tool
class_name VeerEntity
extends VeerEntitySignals
## Gives its parent, a [Node2D] or [Node3D], an entity in the nearest [VeerWorld].
##
## Its children are the entity's components. It emits the events that name the entity. If a script moves the parent,
## the entity goes with it.

## Any event that names this entity, also one of the game's own.
@warning_ignore("unused_signal")
signal event_occurred(event_name: String, payload: Dictionary)
## The velocity of the last step, once a physics frame, unless Veer sets the parent's position.
@warning_ignore("unused_signal")
signal velocity_computed(velocity: Variant)

enum Drive {
	## An agent's CharacterBody gets the velocity and slides. Any other parent gets the position.
	AUTOMATIC,
	## The parent gets the position.
	POSITION,
	## The parent is left to the script that is connected to [signal velocity_computed].
	SIGNAL,
}

## Its name in commands, events and saves. Empty: its parent's path, or for a prefab this node's name. If the world
## has an entity of this id already, from a scene file, the node stands for that one.
@export var id: String = "":
	set(value):
		id = value
		_rejoin()
## Names that group entities.
@export var tags: PackedStringArray = PackedStringArray():
	set(value):
		tags = value
		_request_update()
## How the parent follows the entity.
@export var drive: Drive = Drive.AUTOMATIC:
	set(value):
		drive = value
		_request_update()
## Turns the parent the way that the entity faces: its +x in 2D, and its -z in 3D.
@export var turns_parent: bool = false:
	set(value):
		turns_parent = value
		_request_update()
## Makes it a pattern to spawn from, which is never stepped and needs no particular parent.
@export var is_prefab: bool = false:
	set(value):
		is_prefab = value
		_rejoin()
## Draws why it moves: its forces, casts, ranges and route. This costs a second step of the whole world.
@export var debug_draw: bool = false:
	set(value):
		debug_draw = value
		_request_update()

## Its number in the world's simulation, or 0 if it is in none or was destroyed.
var entity: int:
	get:
		if _own.link != null:
			_own.link.flush.call()
		return _own.entity if _own.is_alive() else 0
## The [VeerWorld] that it is in, or null.
var world: Node:
	get:
		return _own.link.flush.get_object() if _own.link != null and is_inside_tree() else null

var _own := Seat.new()
var _made_up_id: String = ""
## The instance id of its parent when it last left the tree.
var _former_parent: int = 0
## The names of the components that each node has given it, by the node's instance id.
var _given: Dictionary[int, Array] = {}
var _given_tags: PackedStringArray = []


func _notification(what: int) -> void:
	if Engine.is_editor_hint():
		return
	match what:
		NOTIFICATION_ENTER_TREE:
			add_to_group(Link.ENTITIES)
			if _own.link != null:
				_come_back()
			_find_world()
			if _own.link == null:
				_warn_if_alone.call_deferred()
		NOTIFICATION_EXIT_TREE:
			remove_from_group(Link.ENTITIES)
			_go_away()
		NOTIFICATION_DISABLED, NOTIFICATION_ENABLED:
			_request_update()


func _get_configuration_warnings() -> PackedStringArray:
	if is_prefab or get_parent() is Node2D or get_parent() is Node3D:
		return []
	return ["Its parent must be a Node2D or a Node3D."]


func _find_world() -> void:
	var found := Link.find_world(self) if _own.link == null else null
	if found != null:
		_own.link = found.get(&"_link")
		_request_update()


func _warn_if_alone() -> void:
	if is_inside_tree() and _own.link == null:
		push_warning("%s does nothing: its scene has no VeerWorld2D or VeerWorld3D." % get_path())


func _request_update() -> void:
	if _own.link != null and not _own.link.absent.has(_own.id):
		_own.link.pending[self] = true


## The entity waits until the world is next used, since reparenting takes a node out of the tree too.
func _go_away() -> void:
	if _own.id == "":
		_leave()
		return
	_former_parent = get_parent().get_instance_id()
	_own.link.set_aside(self, _own.id)


func _come_back() -> void:
	var found := Link.find_world(self)
	var is_home: bool = found != null and found.get(&"_link") == _own.link
	if is_home and get_parent().get_instance_id() == _former_parent and _own.is_alive():
		_own.link.take_back(self, _own.id)
	else:
		_leave()


func _leave() -> void:
	if _own.link != null:
		_own.link.release(self, _own.id)
	for giver: int in _given.keys():
		_forget(giver)
	_given_tags = []
	_own = Seat.new()


func _rejoin() -> void:
	if _own.link != null:
		_leave()
		if is_inside_tree():
			_find_world()


## An id that was made up is kept if the node comes back, so that those who have it as their target still do.
func _wanted_id() -> String:
	if id != "" or is_prefab:
		return id if id != "" else String(name)
	if _made_up_id == "":
		_made_up_id = _own.link.path_of(get_parent())
	while _own.link.members.has(_made_up_id):
		_made_up_id += "'"
	return _made_up_id


func _forget(giver: int) -> void:
	_given.erase(giver)
	var node := instance_from_id(giver) as VeerComponent
	if node != null and node._seat == _own:
		node._seat = null


## Gives the entity the tags and the components of the nodes that are here now, and takes away those that have left.
func _update() -> void:
	var simulation := _own.link.simulation
	for tag in _given_tags:
		simulation.remove_tag(_own.entity, tag)
	_given_tags = tags.duplicate()
	for tag in tags:
		simulation.add_tag(_own.entity, tag)

	var present: Dictionary[int, VeerComponent] = {get_instance_id(): self}
	for child in get_children():
		if child is VeerComponent and not _is_entity(child):
			present[child.get_instance_id()] = child
	var givers := _given.keys()
	givers.reverse()
	for giver: int in givers:
		if not present.has(giver):
			for component: String in _given[giver]:
				if _own.has(component):
					simulation.remove(_own.entity, component)
			_forget(giver)
	for giver in present:
		if not _given.has(giver):
			_give(present[giver])


func _give(node: VeerComponent) -> void:
	var components := node._components()
	if node == self and components.has("Agent"):
		components = _stature().merged(components, true)
	for component: String in components:
		var stand_in := _own.link.stand_in(component)
		if stand_in != "" and not _own.link.simulation.add(_own.entity, stand_in, _own.link.plain(components[component], node)):
			push_error("%s: %s" % [node.get_path(), Veer.last_error()])
	_given[node.get_instance_id()] = components.keys()
	node._seat = _own


## A shape as tall as the parent's body, if that reaches below its origin. Otherwise the origin counts as its feet.
func _stature() -> Dictionary:
	var body := get_parent() as CollisionObject3D
	if body == null or is_prefab:
		return {}
	var depth := 0.0
	for holder in body.get_shape_owners():
		var placing := Transform3D(body.global_basis, Vector3.ZERO) * body.shape_owner_get_transform(holder)
		for index in body.shape_owner_get_shape_count(holder):
			var bounds := placing * body.shape_owner_get_shape(holder, index).get_debug_mesh().get_aabb()
			depth = maxf(depth, -bounds.position.y)
	if depth < 0.01:
		return {}
	return {"MeshPrimitive": {"primitive": "cylinder", "height": 2 * depth, "position": body.global_position}}
