extends RefCounted
## Keeps an entity for each solid shape of a world's scene.
##
## Godot has no signal for a body that moves or a tile that changes, so the sources are looked at in turn, a few a step.

const Link := preload("link.gd")
## Nodes in this group, and all below them, are not solid.
const IGNORED := &"veer_ignored"
## The tag of the entities that are kept here.
const TAG := "godotSolid"
## How many bodies are looked at in a step.
const LOOKS_PER_STEP := 16

var _link: Link
var _tree: SceneTree
## For each source, the components of its entities by id.
var _written: Dictionary[Node, Dictionary] = {}
var _stale: Dictionary[Node, bool] = {}
var _gone: Array = []
## The sources that have yet to be looked at in this round.
var _turn: Array = []
var _looks_left: int = 0
var _has_searched: bool = false


func _init(link: Link) -> void:
	_link = link
	_tree = link.scope.get_tree()
	_tree.node_added.connect(_consider)
	_tree.node_removed.connect(_drop)


func close() -> void:
	_tree.node_added.disconnect(_consider)
	_tree.node_removed.disconnect(_drop)
	_has_searched = true
	for source: Node in _written.keys():
		_drop(source)


func refresh(source: Node) -> void:
	if source != null:
		_consider(source)
		return
	_has_searched = false


func has(source: Node) -> bool:
	return _written.has(source)


## The ids of those of its solids that have a position to go to.
func targets_in(source: Node) -> Array[String]:
	var ids: Array[String] = []
	for id: String in _written[source]:
		var components: Dictionary = _written[source][id]
		if components.has("Transform") or components.has("Collider"):
			ids.append(id)
	return ids


## After the world's state was replaced: the scene's solids as they are now count, and not those of the state.
func rewrite() -> void:
	var simulation := _link.simulation
	var wanted := {}
	for entities: Dictionary in _written.values():
		wanted.merge(entities)
	for entity in simulation.entities("", TAG):
		if not wanted.has(simulation.id(entity)):
			simulation.destroy_entity(entity)
	for id: String in wanted:
		_write(id, wanted[id])


func watch() -> void:
	if _turn.is_empty():
		_turn = _written.keys()
	_looks_left = mini(_looks_left + LOOKS_PER_STEP, LOOKS_PER_STEP)
	while _looks_left > 0 and not _turn.is_empty():
		var source: Variant = _turn.pop_back()
		if is_instance_valid(source) and _written.has(source):
			_stale[source] = true
			_looks_left -= _cost_of(source)


## Returns the instance ids of the sources that have gained or lost a solid.
func flush() -> Array[int]:
	var changed: Array[int] = []
	if not _has_searched:
		_has_searched = true
		_consider(_link.scope)
		for node in _link.scope.find_children("*", "", true, false):
			_consider(node)
	for id: String in _gone:
		_link.destroy(id)
	_gone.clear()
	for source in _stale:
		var before := _written[source]
		var now := {} if _is_ignored(source) else _describe(source)
		if is_same(now, before) or now == before:
			continue
		for id: String in before:
			if not now.has(id) or _kind_of(now[id]) != _kind_of(before[id]):
				_link.destroy(id)
		for id: String in now:
			if now[id] != before.get(id):
				_write(id, now[id])
		if now.keys() != before.keys():
			changed.append(source.get_instance_id())
		_written[source] = now
	_stale.clear()
	return changed


func _consider(node: Node) -> void:
	if _is_source(node) and (node == _link.scope or _link.scope.is_ancestor_of(node)):
		_written.get_or_add(node, {})
		_stale[node] = true


func _drop(node: Node) -> void:
	if _written.has(node):
		_gone.append_array(_written[node].keys())
		_written.erase(node)
		_stale.erase(node)


func _is_ignored(source: Node) -> bool:
	while source != null and not source.is_in_group(IGNORED):
		source = source.get_parent()
	return source != null


## Godot takes a disabled body out of its physics, and an agent cannot go round its own.
static func _is_obstacle(body: Node, leaves_when_disabled: bool) -> bool:
	if leaves_when_disabled and Link.is_disabled(body):
		return false
	return not body.get_children().any(_is_agent)


static func _is_agent(node: Node) -> bool:
	return node is VeerEntity and &"target_position" in node and not (node as VeerEntity).is_prefab


static func _kind_of(components: Dictionary) -> String:
	return components.keys()[0]


func _write(id: String, components: Dictionary) -> void:
	var simulation := _link.simulation
	var entity := simulation.find(id)
	if entity == 0:
		entity = simulation.create_entity(id)
		simulation.add_tag(entity, TAG)
	for component: String in components:
		if not simulation.add(entity, component, components[component]):
			push_error("The solid %s is left out: %s" % [id, Veer.last_error()])


func _is_source(_node: Node) -> bool:
	return false


## What a look at it costs, in looks at a body.
func _cost_of(_source: Node) -> int:
	return 1


## The components of the source's entities, by id.
func _describe(_source: Node) -> Dictionary:
	return {}
