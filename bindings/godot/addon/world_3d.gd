@tool
class_name VeerWorld3D
extends VeerWorld
## Steps the [VeerAgent3D] and [VeerEntity] nodes of its scene, in global meters.

const Solids3D := preload("solids_3d.gd")
const DebugView3D := preload("debug_view_3d.gd")

## The axes that are steered. In free flight an agent heads straight for its target, without routes or avoidance.
@export_enum("Ground (xz)", "Side view (xy)", "Free flight (xyz)") var space: int = Veer.SPACE_XZ
## The physics layers whose static bodies are solid.
@export_flags_3d_physics var solid_mask: int = 0xffffffff:
	set(value):
		solid_mask = value
		_link.solid_mask = value
		refresh_solids()

## All of Veer's world: entities without nodes, commands, queries, snapshots, saves and hashes.
var simulation: VeerSimulation3D:
	get:
		if not Engine.is_editor_hint():
			_flush()
		return _simulation


func _create(wanted: Dictionary) -> VeerSimulation:
	return VeerSimulation3D.create(wanted.merged({"space": space}), registry)


func _load_scene(text: Variant) -> Dictionary:
	return VeerSimulation3D.load_scene(text, {"file": scene_file}, registry)


func _load_save(bytes: PackedByteArray) -> Dictionary:
	return VeerSimulation3D.load_save(bytes, registry)


func _make_solids() -> Solids:
	return Solids3D.new(_link)


func _make_view() -> Node:
	return DebugView3D.new(_link)


func _can_place(node: Node) -> bool:
	return node is Node3D


func _place(entity: int, node: Node) -> void:
	var placed := node as Node3D
	# Veer's models face along +x, and Godot's along -z.
	var rotation := (placed.global_basis.orthonormalized() * Basis(Vector3.UP, PI / 2)).get_euler()
	_simulation.add(entity, "Transform", {"position": placed.global_position, "rotation": rotation})


func _hand_velocity(member: VeerEntity) -> void:
	if not member._own.is_alive():
		return
	var velocity := (_simulation as VeerSimulation3D).velocity(member._own.entity)
	if _link.driven[member]:
		var body := member.get_parent() as CharacterBody3D
		# Falling and jumping stay the game's.
		var rise := body.velocity.y if _link.settings.space == Veer.SPACE_XZ else velocity.y
		body.velocity = Vector3(velocity.x, rise, velocity.z)
		body.move_and_slide()
	member.velocity_computed.emit(velocity)
