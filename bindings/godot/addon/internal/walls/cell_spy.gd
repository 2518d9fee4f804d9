@tool
extends TileMapLayer
## Lurk gives this script to a large layer that has none, to learn which of its cells change.

signal lurk_cells_changed(cells: Array[Vector2i])


func _update_cells(cells: Array[Vector2i], _forced_cleanup: bool) -> void:
	lurk_cells_changed.emit(cells)
