extends RefCounted
## Gives an order that is sent to a static body one of that body's solids as its target, so that it ends at the side.

const Link := preload("link.gd")
const Solids := preload("solids.gd")

var _link: Link
## The instance ids of the bodies that have been targets.
var _bodies: Dictionary[int, bool] = {}


func _init(link: Link) -> void:
	_link = link


## The id of the solid that the holder of the order would meet first, or "" if the node is no such body.
func id_of(target: Node, holder: Node, solids: Solids) -> String:
	var body := body_of(target)
	if not solids.has(body):
		return ""
	_bodies[body.get_instance_id()] = true
	var ids := solids.targets_in(body)
	if ids.size() <= 1:
		return "" if ids.is_empty() else ids[0]
	var simulation := _link.simulation
	var from: Variant = body_of(holder if holder is VeerEntity else holder.get_parent()).get(&"global_position")
	if from == null:
		return ids[0]
	var ways: Array = ids.map(func(id: String) -> Variant: return simulation.call(&"position", id) - from)
	var lengths: Array = ways.map(_length)
	var nearest := lengths.find(lengths.min())
	if lengths[nearest] == 0:
		return ids[nearest]
	var cast := {"origin": from, "direction": ways[nearest] / lengths[nearest], "max_distance": lengths[nearest]}
	var hit: Variant = simulation.call(&"cast", cast)
	var first: String = "" if hit == null else simulation.call(&"id", hit.collider)
	return first if first in ids else ids[nearest]


## Aims again at the bodies that now have other solids, as a door does that opens.
func renew(changed: Array[int]) -> void:
	var bodies := changed.filter(func(body: int) -> bool: return body in _bodies)
	if bodies.is_empty():
		return
	for member: Node in _link.members.values():
		for holder: Node in [member] + member.get_children():
			var target: Variant = holder.get(&"target")
			if is_instance_valid(target) and target is Node:
				var node: Node = target
				if node.is_inside_tree() and body_of(node).get_instance_id() in bodies:
					holder.set(&"target", node)
	for body: int in _bodies.keys():
		if not is_instance_id_valid(body):
			_bodies.erase(body)


## An entity stands for its parent.
static func body_of(node: Node) -> Node:
	return node.get_parent() if node is VeerEntity else node


static func _length(way: Variant) -> float:
	return (way as Vector2).length() if way is Vector2 else (way as Vector3).length()
