@tool
class_name Lurk
extends RefCounted
## The constants that Lurk's nodes share.

## How a target is sensed.
enum Sense { SIGHT = 0, TOUCH = 1, DAMAGE = 2, HEARING = 3, EVIDENCE = 4, NEWS = 5 }

## How one body regards another. The same team is friendly, different teams are hostile, and team 0
## is neutral.
enum Attitude { HOSTILE = 0, NEUTRAL = 1, FRIENDLY = 2 }

## How sure an observer is of a target.
enum Level { UNAWARE = 0, SUSPICIOUS = 1, DETECTED = 2 }

## Which way a sensor looks.
enum Facing {
	AUTO = 0,  ## Where its body's brain faces, if that does not turn the body. Otherwise as ROTATION.
	ROTATION = 1,  ## Along the node's own +x in 2D, and -z in 3D.
	VELOCITY = 2,  ## The way that it last moved.
	GIVEN = 3,  ## Along its [code]facing[/code].
}
