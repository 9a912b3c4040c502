extends RefCounted
## Keeps an entity at each node that is a target and has no VeerEntity, for as long as that node is in the tree.

const Link := preload("link.gd")
## The tag of these entities. An id is the prefix and the node's path, by which a save finds the node in another run.
const TAG := "godotTarget"
const PREFIX := "@target:"

var _link: Link
var _ids: Dictionary[Node, String] = {}
var _unplaced: Dictionary[Node, bool] = {}
var _taken: Dictionary[String, bool] = {}


func _init(link: Link) -> void:
	_link = link


func id_of(node: Node) -> String:
	if not _ids.has(node):
		_mark(node, PREFIX + _link.path_of(node))
		flush()
	return _ids[node]


func flush() -> void:
	for node in _unplaced:
		var entity := _link.simulation.find(_ids[node])
		if entity == 0:
			entity = _link.simulation.create_entity(_ids[node])
			_link.simulation.add_tag(entity, TAG)
		_link.place.call(entity, node)
		_link.simulation.attach_node(entity, node, false, false)
	_unplaced.clear()


## After the world's state was replaced.
func rewrite() -> void:
	for node in _ids:
		_link.simulation.detach_node(_ids[node])
		_unplaced[node] = true
	if _link.scope == null:
		return
	for entity in _link.simulation.entities("", TAG):
		var id := _link.simulation.id(entity)
		var node := _link.scope.get_node_or_null(id.trim_prefix(PREFIX))
		if not _taken.has(id) and (node is Node2D if _link.simulation is VeerSimulation2D else node is Node3D):
			_mark(node, id)


func close() -> void:
	for node: Node in _ids.keys():
		_unmark(node)


func _mark(node: Node, id: String) -> void:
	if _ids.has(node) or _link.scope == null:
		return
	while _taken.has(id):
		id += "'"
	_taken[id] = true
	_ids[node] = id
	_unplaced[node] = true
	node.tree_exiting.connect(_wait_for_return.bind(node))


func _unmark(node: Node) -> void:
	node.tree_exiting.disconnect(_wait_for_return)
	_link.leaving.append(_ids[node])
	_taken.erase(_ids[node])
	_ids.erase(node)
	_unplaced.erase(node)


func _wait_for_return(node: Node) -> void:
	node.tree_entered.connect(_mark.bind(node, _ids[node]), CONNECT_ONE_SHOT)
	_unmark(node)
