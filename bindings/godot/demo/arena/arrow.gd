extends Area2D
## Flies straight until it meets a wall or the player.

const SPEED: float = 380.0

var damage: float


func _physics_process(delta: float) -> void:
	position += transform.x * SPEED * delta


func _on_body_entered(body: Node2D) -> void:
	if body is CharacterBody2D:
		LurkWorld2D.of(self).deal_damage(body, damage)
	queue_free()
