@tool
class_name VeerComponent
extends Node
## The base of the nodes that each give their parent, a [VeerEntity], one component.
##
## While the entity is in a world, a property reads and writes that world.

const Link := preload("link.gd")
const Seat := preload("seat.gd")

## That of the entity that has been given this node's components.
var _seat: Seat


static func _is_entity(node: Node) -> bool:
	return node != null and node.has_method(&"_request_update")


func _notification(what: int) -> void:
	if (what == NOTIFICATION_ENTER_TREE or what == NOTIFICATION_EXIT_TREE) and _is_entity(get_parent()):
		get_parent().call(&"_request_update")


func _validate_property(property: Dictionary) -> void:
	var type: int = _nullable_types().get(property.name, TYPE_NIL)
	if type != TYPE_NIL:
		property.type = type
		property.usage = PROPERTY_USAGE_DEFAULT | PROPERTY_USAGE_SCRIPT_VARIABLE | PROPERTY_USAGE_CHECKABLE
		if get(property.name) != null:
			property.usage |= PROPERTY_USAGE_CHECKED


func _get_configuration_warnings() -> PackedStringArray:
	return [] if _is_entity(get_parent()) else ["Its parent must be a VeerEntity or an agent."]


## The fields by component, as a scene has them.
func _components() -> Dictionary:
	return {}


## The type of each property that may be null, and so has a tick box.
func _nullable_types() -> Dictionary:
	return {}


## JSON as plain data. Text that is no JSON stays text, which the world then refuses.
func _parsed(json: String) -> Variant:
	var parsed: Variant = Veer.from_json(json) if json != "" else null
	return parsed if parsed != null else json


func _read(component: String, field: String, stored: Variant) -> Variant:
	if _seat == null or not _seat.has(component):
		return stored
	var value: Variant = _seat.link.simulation.get_field(_seat.entity, _seat.link.stand_in(component), field)
	return "" if value == null and stored is String else value


## False if the world refuses the value.
func _write(component: String, field: String, value: Variant) -> bool:
	if _seat == null or not _seat.has(component):
		return true
	var link := _seat.link
	# Looking up a node brings the world up to date, which takes the seat of a node that is out of the tree.
	var plain: Variant = link.plain(value, self)
	return _seat == null or link.simulation.set_field(_seat.entity, link.stand_in(component), field, plain)
