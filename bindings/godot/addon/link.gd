extends RefCounted
## What a world shares with its entities and its helpers.
##
## They know it in place of the world, since Godot may fail to unload scripts that name each other.

const WORLDS := &"_veer_worlds"
const ENTITIES := &"_veer_entities"

var simulation: VeerSimulation
var settings: Dictionary
## The node below which the world serves.
var scope: Node
var solid_mask: int = 0xffffffff

## The VeerEntity nodes that have joined, by id.
var members: Dictionary[String, Node] = {}
## Those that have yet to join, or have changed.
var pending: Dictionary[Node, bool] = {}
## Those whose parents get velocities, and whether each is a body that is to slide.
var driven: Dictionary[Node, bool] = {}
## The entities of those that have debug_draw.
var explained: Dictionary[Node, int] = {}
## The instance ids of those that are out of the tree but may yet return, by id.
var absent: Dictionary[String, int] = {}
## The ids of entities whose nodes have left.
var leaving: PackedStringArray = []

# The world's methods of these names
var flush: Callable
var id_of: Callable
var place: Callable


## The world that serves a node, or null.
static func find_world(node: Node) -> Node:
	var worlds := node.get_tree().get_nodes_in_group(WORLDS)
	var above := node
	while above != null:
		for world in worlds:
			if above == world or above == world.get(&"_link").scope:
				return world
		above = above.get_parent()
	return null


## Whether its process mode, or the one that it inherits, is Disabled. A pause of the tree does not count.
static func is_disabled(node: Node) -> bool:
	while node != null and node.process_mode == Node.PROCESS_MODE_INHERIT:
		node = node.get_parent()
	return node != null and node.process_mode == Node.PROCESS_MODE_DISABLED


func path_of(node: Node) -> String:
	return str(scope.get_path_to(node))


func find(id: String) -> int:
	var entity := simulation.find(id)
	return entity if entity != 0 else simulation.find_prefab(id)


func destroy(id: String) -> void:
	simulation.detach_node(id)
	var entity := find(id)
	if entity != 0:
		simulation.destroy_entity(entity)


func release(member: Node, id: String) -> void:
	pending.erase(member)
	driven.erase(member)
	explained.erase(member)
	if members.erase(id) or absent.erase(id):
		leaving.append(id)


func set_aside(member: Node, id: String) -> void:
	members.erase(id)
	release(member, id)
	absent[id] = member.get_instance_id()


func take_back(member: Node, id: String) -> void:
	absent.erase(id)
	members[id] = member
	pending[member] = true


func dismiss_absent() -> void:
	for id: String in absent:
		leaving.append(id)
	var instances := absent.values()
	absent.clear()
	for instance: int in instances:
		var member := instance_from_id(instance)
		if member != null:
			member.call(&"_leave")


## In free flight there are no routes and no crowds.
func stand_in(component: String) -> String:
	if settings.space != Veer.SPACE_XYZ:
		return component
	return {"Navigate": "Arrive", "CrowdAvoidance": ""}.get(component, component)


## A property's value as the simulation takes it: nodes become ids, and empty text null.
func plain(value: Variant, holder: Node) -> Variant:
	match typeof(value):
		TYPE_STRING:
			return null if value == "" else value
		TYPE_NODE_PATH:
			return id_of.call(holder.get_node_or_null(value), holder)
		TYPE_OBJECT:
			return id_of.call(value, holder) if is_instance_valid(value) and value is Node else null
		TYPE_ARRAY:
			var items: Array = value
			return Array(items).map(plain.bind(holder))
		TYPE_DICTIONARY:
			var record := {}
			for key: Variant in value:
				record[key] = plain(value[key], holder)
			return record
	return value
