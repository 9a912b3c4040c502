extends Node
## The base of the suites. Each test has a new one, in the tree, and fails on any error or warning it did not expect.


class Listener:
	extends Logger

	var _messages: PackedStringArray = []

	func _log_error(
		_function: String, file: String, line: int, code: String, why: String, _notify: bool, _type: int, _traces: Array[ScriptBacktrace]
	) -> void:
		note("%s %s (%s:%d)" % [code, why, file, line])

	func note(message: String) -> void:
		_messages.append(message)

	func take() -> PackedStringArray:
		var taken := _messages
		_messages = []
		return taken


var heard: Listener
var checks: int = 0


func check(holds: Variant, what: Variant = "") -> void:
	checks += 1
	if not holds:
		heard.note("check %d does not hold: %s" % [checks, what])


func equal(actual: Variant, expected: Variant) -> void:
	check(typeof(actual) == typeof(expected) and actual == expected, "%s is not %s" % [var_to_str(actual), var_to_str(expected)])


func near(actual: Variant, expected: Variant, within: float) -> void:
	var difference: Variant = actual - expected
	var distance: float = absf(difference) if difference is float else Callable.create(difference, &"length").call()
	check(distance <= within, "%s is not within %s of %s" % [actual, within, expected])


## Godot has shown an error with this text since the last call, and no check has failed.
func complained(text: String) -> void:
	var messages := heard.take()
	check(Array(messages).any(func(one: String) -> bool: return one.contains(text)), 'no "%s" in %s' % [text, messages])
	for message in messages:
		if message.begins_with("check "):
			heard.note(message)


func frames(count: int) -> void:
	for frame in count:
		await get_tree().physics_frame


## The arguments of each emission from now on.
func record(emitted: Signal) -> Array:
	var calls := []
	emitted.connect(func(...arguments: Array) -> void: calls.append(arguments))
	return calls


func add(node: Node, parent: Node = self, properties: Dictionary = {}) -> Node:
	for property: String in properties:
		node.set(property, properties[property])
	parent.add_child(node)
	return node


func agent_2d(at: Vector2, target: Variant = null, body: Node2D = null) -> VeerAgent2D:
	return add(VeerAgent2D.new(), add(body if body else Node2D.new(), self, {"position": at}), {"target_position": target})


func agent_3d(at: Vector3, target: Variant = null, body: Node3D = null) -> VeerAgent3D:
	return add(VeerAgent3D.new(), add(body if body else Node3D.new(), self, {"position": at}), {"target_position": target})


## Where a node's parent is.
func place(node: Node) -> Variant:
	return node.get_parent().get(&"global_position")


func box_2d(at: Vector2, size: Vector2) -> StaticBody2D:
	var shape := RectangleShape2D.new()
	shape.size = size
	return body_2d(at, shape)


func body_2d(at: Vector2, shape: Shape2D) -> StaticBody2D:
	var body := StaticBody2D.new()
	add(CollisionShape2D.new(), body, {"shape": shape})
	return add(body, self, {"position": at})


func box_3d(at: Vector3, size: Vector3) -> StaticBody3D:
	var shape := BoxShape3D.new()
	shape.size = size
	return body_3d(at, shape)


func body_3d(at: Vector3, shape: Shape3D) -> StaticBody3D:
	var body := StaticBody3D.new()
	add(CollisionShape3D.new(), body, {"shape": shape})
	return add(body, self, {"position": at})
