@tool
class_name VeerWorld2D
extends VeerWorld
## Steps the [VeerAgent2D] and [VeerEntity] nodes of its scene, in global pixels.

const Solids2D := preload("solids_2d.gd")
const DebugView2D := preload("debug_view_2d.gd")

## The physics layers whose tiles and static bodies are solid.
@export_flags_2d_physics var solid_mask: int = 0xffffffff:
	set(value):
		solid_mask = value
		_link.solid_mask = value
		refresh_solids()

## All of Veer's world: entities without nodes, commands, queries, snapshots, saves and hashes.
var simulation: VeerSimulation2D:
	get:
		if not Engine.is_editor_hint():
			_flush()
		return _simulation


func _create(wanted: Dictionary) -> VeerSimulation:
	return VeerSimulation2D.create(wanted, registry)


func _load_scene(text: Variant) -> Dictionary:
	return VeerSimulation2D.load_scene(text, {"file": scene_file}, registry)


func _load_save(bytes: PackedByteArray) -> Dictionary:
	return VeerSimulation2D.load_save(bytes, registry)


func _make_solids() -> Solids:
	return Solids2D.new(_link)


func _make_view() -> Node:
	return DebugView2D.new(_link)


func _can_place(node: Node) -> bool:
	return node is Node2D


func _place(entity: int, node: Node) -> void:
	var placed := node as Node2D
	_simulation.add(entity, "Transform", {"position": placed.global_position, "rotation": placed.global_rotation})


func _hand_velocity(member: VeerEntity) -> void:
	if not member._own.is_alive():
		return
	var velocity := (_simulation as VeerSimulation2D).velocity(member._own.entity)
	if _link.driven[member]:
		var body := member.get_parent() as CharacterBody2D
		body.velocity = velocity
		body.move_and_slide()
	member.velocity_computed.emit(velocity)
