@tool
extends RefCounted
## The states, facts and rules of a machine's node as they stood at one moment.

## By name, in the order of the children.
var states: Dictionary[String, LurkState] = {}
var facts := PackedStringArray()
## The same for two charts that would behave alike, in any process.
var signature := ""

var _start := ""
var _rules: Array[LurkRule] = []
var _gone := PackedStringArray()
var _problems := PackedStringArray()


## Rules may go on naming the `former` states, which the machine has had at some time.
func _init(machine: LurkStateMachine, former := PackedStringArray()) -> void:
	var parts: Array = []
	for child in machine.get_children():
		var state := child as LurkState
		if not state:
			continue
		var title := name_of(state)
		if states.has(title):
			_problems.append('Two children are both the state "%s".' % title)
			continue
		states[title] = state
		parts.append([title, state.terminal])
	for title in former:
		if not states.has(title):
			_gone.append(title)
	_start = machine.start_state.to_snake_case()
	facts = machine.facts.duplicate()
	_rules = machine.rules.duplicate()
	for rule in _rules:
		if rule:
			parts.append([rule.from, rule.to, rule.when, rule.priority, rule.reason, rule.removes])
	signature = JSON.stringify([parts, _start, facts])


static func name_of(state: Node) -> String:
	return String(state.name).to_snake_case()


static func list_states(core: LurkCore, chart: int) -> PackedStringArray:
	var names := PackedStringArray()
	while core.get_state_name(chart, names.size()):
		names.append(core.get_state_name(chart, names.size()))
	return names


## Adds all that is sound to one of the core's charts, and says what is wrong with the rest.
func draw(core: LurkCore, chart: int, hook: Callable) -> PackedStringArray:
	var problems := _problems.duplicate()
	var stock := list_states(core, chart)
	core.set_quiet(true)
	for title in states:
		var def := {"terminal": states[title].terminal, "hook": hook}
		var add := core.swap_state if title in stock else core.add_state
		if not add.call(chart, title, def):
			problems.append('State "%s": %s.' % [title, core.get_error()])
	for fact in facts:
		if not core.add_fact(chart, fact):
			problems.append('Fact "%s": %s.' % [fact, core.get_error()])
	# Removals go first, so that they take away only stock rules.
	for removes: bool in [true, false]:
		for i in _rules.size():
			var rule := _rules[i]
			if rule and rule.removes == removes and not _draw_rule(core, chart, rule, stock):
				problems.append("Rule %d: %s." % [i, core.get_error()])
	if _start and not _is_gone(_start, stock) and not core.set_start(chart, _start):
		problems.append("Start state: %s." % core.get_error())
	core.set_quiet(false)
	return problems


func _is_gone(title: String, stock: PackedStringArray) -> bool:
	return title in _gone and title not in stock


func _draw_rule(core: LurkCore, chart: int, rule: LurkRule, stock: PackedStringArray) -> bool:
	var to := rule.to.strip_edges().to_snake_case()
	var listed := rule.from.strip_edges()
	var excepts := listed.begins_with("any but ")
	var names := PackedStringArray()
	for word in listed.trim_prefix("any but ").split(","):
		var title := word.strip_edges().to_snake_case()
		if not _is_gone(title, stock):
			names.append(title)
	if _is_gone(to, stock) or (names.is_empty() and not excepts):
		return true
	var from := ", ".join(names)
	if excepts:
		from = "any but " + from if from else "any"
	if rule.removes:
		return core.remove_rules(chart, from, to)
	if rule.reason:
		return core.add_rule(chart, from, to, rule.when, rule.priority, rule.reason)
	return core.add_rule(chart, from, to, rule.when, rule.priority, null)
