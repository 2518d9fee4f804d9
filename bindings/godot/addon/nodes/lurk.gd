@tool
class_name Lurk
extends RefCounted
## The constants that Lurk's nodes share.
##
## In all of Lurk's classes, lengths are pixels in 2D and metres in 3D, times are seconds and angles
## are degrees. [LurkCore] and the scripts in [code]internal/[/code] and [code]editor/[/code] are
## not public, and change from one release to the next.

## How a target is sensed.
enum Sense { SIGHT = 0, TOUCH = 1, DAMAGE = 2, HEARING = 3, EVIDENCE = 4, NEWS = 5 }

## The senses that a sensor can give its body, in any combination.
enum SenseFlags { SIGHT = 1, HEARING = 2, TOUCH = 4 }

## How one body regards another. The same team is friendly, different teams are hostile, and team 0
## is neutral.
enum Attitude { HOSTILE = 0, NEUTRAL = 1, FRIENDLY = 2 }

## How sure an observer is of a target.
enum AwarenessLevel { UNAWARE = 0, SUSPICIOUS = 1, DETECTED = 2 }

## Which way a sensor looks.
enum FacingMode {
	AUTO = 0,  ## Where its brain faces, if that does not turn the body. Otherwise as ROTATION.
	ROTATION = 1,  ## Along the node's own +x in 2D, and -z in 3D.
	VELOCITY = 2,  ## The way that it last moved.
	GIVEN = 3,  ## Along its [code]facing[/code].
}

## The parts of the debug overlay, as flags for [member LurkWorld.debug_parts].
enum DrawPart {
	NAVMESH = 1 << 0,  ## The ground that enemies walk on, and links.
	LAMPS = 1 << 1,  ## Each lamp's reach.
	SEARCHES = 1 << 2,  ## Where searchers think a target could be.
	SOLIDS = 1 << 3,  ## The walls, as Lurk has read them.
	SMOKE = 1 << 4,  ## Smoke and foliage.
	VIEWS = 1 << 5,  ## Each view's reach.
	CONES = 1 << 6,  ## Each eye's cone, red while it sees a hostile.
	RAYS = 1 << 7,  ## From each eye to each target near it, coloured by the verdict.
	PATHS = 1 << 8,  ## What is left of each path, and angels' barriers.
	NOISES = 1 << 9,  ## A ring for each noise and shout.
	NEWS = 1 << 10,  ## From each teller to whoever holds its news.
	PERCEPTS = 1 << 11,  ## A cross at each last known position.
	EVIDENCE = 1 << 12,  ## A diamond round each piece.
	TURNS = 1 << 13,  ## From each that holds or awaits a turn to its target.
	ACTORS = 1 << 14,  ## Bodies and facings.
	AWARENESS = 1 << 15,  ## An arc as full as the highest awareness.
	LABELS = 1 << 16,  ## Names and states.
	ALL = (1 << 17) - 1,  ## Every part.
}
