extends RefCounted
## A VeerEntity's place in a world, which it shares with its components.

const Link := preload("link.gd")

var link: Link
var entity: int = 0
## The id under which it has joined, or empty.
var id: String = ""


func is_alive() -> bool:
	return entity != 0 and link.simulation.alive(entity)


func has(component: String) -> bool:
	return is_alive() and link.stand_in(component) != "" and link.simulation.has(entity, link.stand_in(component))
