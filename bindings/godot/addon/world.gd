@tool
class_name VeerWorld
extends VeerWorldSignals
## The base of [VeerWorld2D] and [VeerWorld3D]: a simulation that steps with Godot's physics.
##
## It serves the scene that it is saved in, or else all below its parent. That part's [VeerEntity] nodes join it, and
## its tiles and static bodies are solid.

## Any event, also one of the game's own. The payload has the field names of scene files.
signal event_occurred(event_name: String, payload: Dictionary)
## After each step and its events.
signal stepped

const Aims := preload("aims.gd")
const Link := preload("link.gd")
const Markers := preload("markers.gd")
const Solids := preload("solids.gd")
const Touches := preload("touches.gd")

## A Veer scene to begin with: a JSON file, or the name of a built-in scene. It brings its own space, tick rate and
## seed.
@export_file("*.json") var scene_file: String = ""
## Decides every random number.
@export var random_seed: int = 1
## Steps with Godot's physics. Turn it off to call [method step] yourself, or to roll back.
@export var auto_step: bool = true
## How many threads share a step; 0 is one for each processor. No result depends on it.
@export_range(0, 256) var threads: int = 1
## Draws the solids and the entities as Veer sees them.
@export var debug_draw: bool = false

## The game's own components, behaviors, commands, events and systems. Set it before the simulation is first used.
var registry: VeerRegistry:
	set(value):
		if _simulation != null:
			push_error("%s: the registry must be set before the simulation is first used." % name)
			return
		registry = value

var _simulation: VeerSimulation
var _solids: Solids
var _view: Node
var _link := Link.new()
var _aims := Aims.new(_link)
var _markers := Markers.new(_link)
var _touches := Touches.new(_link)
var _is_busy: bool = false
## The share of a tick that has passed since the last step.
var _due: float = 0.0


func _notification(what: int) -> void:
	if Engine.is_editor_hint():
		return
	match what:
		NOTIFICATION_ENTER_TREE:
			_link.flush = _flush
			_link.scope = owner if owner != null else get_parent()
			_solids = _make_solids()
			if _solids == null:
				push_error("%s does nothing: use a VeerWorld2D or a VeerWorld3D." % name)
				return
			add_to_group(Link.WORLDS)
			get_tree().call_group(Link.ENTITIES, &"_find_world")
			set_physics_process(true)
		NOTIFICATION_EXIT_TREE when _solids != null:
			remove_from_group(Link.WORLDS)
			_disband()
		NOTIFICATION_ENABLED:
			refresh_solids()
		NOTIFICATION_PHYSICS_PROCESS:
			if auto_step:
				_advance(get_physics_process_delta_time())
			if _view == null and is_inside_tree() and (debug_draw or not _link.explained.is_empty()):
				_view = _make_view()
				add_child(_view, false, INTERNAL_MODE_BACK)


## Takes one step, moves the nodes and emits the signals. False if the step failed.
func step() -> bool:
	if _is_busy:
		push_error("%s cannot step from within its own step." % name)
		return false
	if _solids != null:
		_solids.watch()
	_flush()
	_is_busy = true
	_simulation.read_nodes()
	_touches.widen()
	var succeeded := _simulation.step()
	_touches.narrow()
	_is_busy = false
	if succeeded:
		for warning: Dictionary in _simulation.warnings():
			push_warning("%s: %s" % [name, warning.message])
		present(_heard_events())
		stepped.emit()
	return succeeded


## Moves the nodes to their entities and emits these events, after a [VeerRollback] or a [VeerReplay] has stepped.
## Events that a rollback repeats or cancels are passed over.
func present(events: Array = []) -> void:
	_flush()
	_simulation.write_nodes()
	for event: Dictionary in events:
		if event.occurrence == Veer.OCCURRENCE_FRESH:
			_announce(event.name, event.payload)


## Returns to a snapshot of this world, nodes included.
func restore(snapshot: PackedByteArray) -> bool:
	_flush()
	if not _simulation.restore(snapshot):
		return false
	_reattach()
	return true


## Goes on from a save, in a new simulation. Nodes find their entities by id.
func load_save(bytes: PackedByteArray) -> bool:
	_flush()
	var loaded := _load_save(bytes)
	if loaded.is_empty():
		return false
	_use(loaded.world)
	_reattach()
	return true


## The node of the entity with that id, or null.
func node_of(id: String) -> VeerEntity:
	_flush()
	return _link.members.get(id)


## Looks at a body, a tile layer or a polygon again before the next step, or with none at all of them. Without this a
## change to one of many is noticed some steps late.
func refresh_solids(source: Node = null) -> void:
	if _solids != null:
		_solids.refresh(source)


## How much of the present tick has passed, from 0 to 1, for drawing between ticks.
func tick_share() -> float:
	if _simulation == null or not auto_step or not can_process():
		return 1.0
	var frame: float = _link.settings.tick_rate * get_physics_process_delta_time()
	return minf(_due + Engine.get_physics_interpolation_fraction() * frame, 1.0)


func _advance(seconds: float) -> void:
	const ROUNDING := 0.001
	_flush()
	_due += seconds * _link.settings.tick_rate
	while _due > 1.0 - ROUNDING and is_inside_tree():
		_due = 0.0 if _due < 1.0 + ROUNDING else _due - 1.0
		step()
	for member: Variant in _link.driven.keys():
		if is_instance_valid(member) and _link.driven.has(member):
			_hand_velocity(member)
			if is_instance_valid(member):
				_touches.note(member)


func _start() -> void:
	_link.id_of = _id_of
	_link.place = _place
	var loaded := {}
	if scene_file != "":
		var text: Variant = ""
		if scene_file.get_extension() == "" and not scene_file.contains("/"):
			text = Veer.find_builtin_scene(scene_file).get("text", "")
		elif FileAccess.file_exists(scene_file):
			text = FileAccess.get_file_as_bytes(scene_file)
		else:
			push_error("%s: there is no file %s." % [name, scene_file])
		if text is PackedByteArray or text != "":
			loaded = _load_scene(text)
	for diagnostic: Dictionary in loaded.get("diagnostics", []):
		if diagnostic.severity == Veer.SEVERITY_WARNING:
			push_warning(diagnostic.message)
	var made: VeerSimulation = loaded.get("world")
	if made == null:
		made = _create({"tick_rate": Engine.physics_ticks_per_second, "seed": random_seed})
	_use(made if made != null else _create({}))


func _use(simulation: VeerSimulation) -> void:
	_simulation = simulation
	_link.simulation = simulation
	_link.settings = simulation.get_settings()
	if threads != 1:
		simulation.set_executor(VeerExecutor.create(threads))


## Brings the simulation up to date with the tree. Nodes join late, so that a scene is whole and placed by then.
func _flush() -> void:
	if _is_busy:
		return
	if _simulation == null:
		_start()
	_is_busy = true
	if not _link.absent.is_empty():
		_link.dismiss_absent()
	for id in _link.leaving:
		_link.destroy(id)
	_link.leaving.clear()
	_markers.flush()
	if _solids != null:
		_aims.renew(_solids.flush())
	for member: VeerEntity in _link.pending:
		if member._own.id == "":
			_join(member)
	for member: VeerEntity in _link.pending:
		if member._own.is_alive():
			member._update()
			_attach(member)
	_link.pending.clear()
	_is_busy = false


func _join(member: VeerEntity) -> void:
	var id := member._wanted_id()
	if _link.members.has(id):
		push_error('%s: the id "%s" is taken by %s.' % [member.get_path(), id, _link.members[id].get_path()])
		return
	if not member.is_prefab and not _can_place(member.get_parent()):
		push_error("%s: its parent must have the dimensions of %s." % [member.get_path(), name])
		return
	var entity := _link.find(id)
	if entity == 0:
		entity = _simulation.create_prefab(id) if member.is_prefab else _simulation.create_entity(id)
		if entity == 0:
			return
		if not member.is_prefab:
			_place(entity, member.get_parent())
	member._own.entity = entity
	member._own.id = id
	_link.members[id] = member


func _attach(member: VeerEntity) -> void:
	_link.driven.erase(member)
	_link.explained.erase(member)
	if member.is_prefab:
		return
	var parent := member.get_parent()
	if Link.is_disabled(member) or Link.is_disabled(parent):
		_simulation.attach_node(member._own.entity, parent, false, false)
		return
	var is_body := parent is CharacterBody2D or parent is CharacterBody3D
	var slides := member.drive == VeerEntity.Drive.AUTOMATIC and is_body and member._own.has("Agent")
	if slides or member.drive == VeerEntity.Drive.SIGNAL:
		_link.driven[member] = slides
	if member.debug_draw:
		_link.explained[member] = member._own.entity
	_simulation.attach_node(member._own.entity, parent, not _link.driven.has(member), member.turns_parent)


func _disband() -> void:
	for member: VeerEntity in _link.members.values() + _link.pending.keys():
		member._leave()
	_link.dismiss_absent()
	_markers.close()
	_solids.close()
	if _simulation != null:
		_flush()
	_solids = null
	_link.scope = null


## After the state was replaced: a node whose entity is not in it stands for nothing, as if that was destroyed.
func _reattach() -> void:
	for member: VeerEntity in _link.members.values():
		_simulation.detach_node(member._own.id)
	for member: VeerEntity in _link.members.values():
		member._own.entity = _link.find(member._own.id)
		if member._own.entity != 0 and not member.is_prefab:
			_simulation.attach_node(member._own.entity, member.get_parent(), true, false)
			member._request_update()
	_simulation.write_nodes()
	_markers.rewrite()
	if _solids != null:
		_solids.rewrite()
	_flush()


func _id_of(node: Node, holder: Node) -> Variant:
	if node == null:
		return null
	_flush()
	var is_for_order := &"stop_radius" in holder
	if is_for_order and _solids != null:
		var solid := _aims.id_of(node, holder, _solids)
		if solid != "":
			return solid
	for candidate: Node in [node] + node.get_children():
		var member := candidate as VeerEntity
		if member != null and member._own.link == _link and member._own.id != "" and not member.is_prefab:
			return member._own.id
	if not node.is_inside_tree() or not _can_place(node):
		push_error("%s cannot be a target: it must be in the tree, with the dimensions of %s." % [node.name, name])
		return null
	return _markers.id_of(node)


## Thousands of bullets make thousands of events, so only those that can be heard are fetched.
func _heard_events() -> Array:
	if event_occurred.has_connections():
		return _simulation.events()
	var names: PackedStringArray = []
	for event_name: String in SIGNALS:
		if has_connections(SIGNALS[event_name][0]):
			names.append(event_name)
	return [] if names.is_empty() and _link.members.is_empty() else _simulation.events_of_nodes(names)


func _announce(event_name: String, payload: Dictionary) -> void:
	var told := {}
	for value: Variant in payload.values():
		if value is String and _link.members.has(value) and not told.has(value):
			told[value] = true
			_emit(_link.members[value], VeerEntity.SIGNALS, event_name, payload)
	_emit(self, SIGNALS, event_name, payload)


static func _emit(node: Node, signals: Dictionary, event_name: String, payload: Dictionary) -> void:
	if signals.has(event_name):
		var arguments: Array = [signals[event_name][0]]
		for field: String in signals[event_name][1]:
			arguments.append(payload[field] if payload.get(field) != null else "")
		node.emit_signal.callv(arguments)
	if is_instance_valid(node):
		node.emit_signal(&"event_occurred", event_name, payload)


# What VeerWorld2D and VeerWorld3D differ in


func _create(_wanted: Dictionary) -> VeerSimulation:
	return null


func _load_scene(_text: Variant) -> Dictionary:
	return {}


func _load_save(_bytes: PackedByteArray) -> Dictionary:
	return {}


func _make_solids() -> Solids:
	return null


func _make_view() -> Node:
	return null


func _can_place(_node: Node) -> bool:
	return false


func _place(_entity: int, _node: Node) -> void:
	pass


func _hand_velocity(_member: VeerEntity) -> void:
	pass
