extends "solids.gd"
## The boxes, spheres, cylinders, capsules and convex shapes of static bodies as solids.


func _is_source(node: Node) -> bool:
	return node is StaticBody3D


func _describe(source: Node) -> Dictionary:
	var body := source as StaticBody3D
	var entities := {}
	if body.collision_layer & _link.solid_mask == 0:
		return entities
	if not _is_obstacle(body, body.disable_mode == CollisionObject3D.DISABLE_MODE_REMOVE):
		return entities
	var id := _link.path_of(body)
	for holder in body.get_shape_owners():
		if body.is_shape_owner_disabled(holder):
			continue
		var transform := body.global_transform * body.shape_owner_get_transform(holder)
		for index in body.shape_owner_get_shape_count(holder):
			var mesh := _mesh_of(body.shape_owner_get_shape(holder, index), transform)
			if not mesh.is_empty():
				entities["%s:%d" % [id, entities.size()]] = {"MeshPrimitive": mesh, "Collider": {}}
	return entities


## Empty for a shape that has no MeshPrimitive near to it.
static func _mesh_of(shape: Shape3D, transform: Transform3D) -> Dictionary:
	var scale := transform.basis.get_scale().abs()
	var across := maxf(scale.x, scale.z)
	var mesh := {"position": transform.origin, "rotation": transform.basis.get_rotation_quaternion().get_euler()}
	if shape is SphereShape3D:
		var diameter := 2 * (shape as SphereShape3D).radius * maxf(across, scale.y)
		return mesh.merged({"primitive": "sphere", "diameter": diameter})
	if shape is CylinderShape3D:
		var cylinder := shape as CylinderShape3D
		var diameter := 2 * cylinder.radius * across
		return mesh.merged({"primitive": "cylinder", "diameter": diameter, "height": cylinder.height * scale.y})
	if shape is CapsuleShape3D:
		var capsule := shape as CapsuleShape3D
		return mesh.merged({"primitive": "capsule", "radius": capsule.radius * across, "height": capsule.height * scale.y})
	var box := _box_of(shape)
	if not box.has_surface():
		return {}
	var size := box.size * scale
	mesh.position = transform * box.get_center()
	return mesh.merged({"primitive": "box", "width": size.x, "height": size.y, "depth": size.z})


static func _box_of(shape: Shape3D) -> AABB:
	if shape is BoxShape3D:
		return AABB((shape as BoxShape3D).size / -2, (shape as BoxShape3D).size)
	var convex := shape as ConvexPolygonShape3D
	if convex == null or convex.points.is_empty():
		return AABB()
	var box := AABB(convex.points[0], Vector3.ZERO)
	for point in convex.points:
		box = box.expand(point)
	return box
