== Eyes
sentry does not see thief: blocked by wall at \(10, 2\)
noticed by sight
lost by sight
sentry does not see thief: outside the cone: 90° > 50°
== A patrol
noticed by sight
lost by sight
== Chase and search
noticed by sight
patrol -> chase: sees_hostile
lost by sight
chase -> search: not sees_hostile
search -> patrol: gave up the search
== Awareness and light
sentry does not see thief: too dark: 5% light < 10%
noticed by sight
suspicious
detected
patrol -> chase: sees_hostile
== Ears
noticed by hearing
patrol -> investigate: has_lead
lost by hearing
investigate -> search: found nothing there
search -> patrol: gave up the search
