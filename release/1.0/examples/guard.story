0\.6. s: noticed at \(10\.0, -1\.[12]\)
0\.6. s: guard goes from patrol to chase
1\.[34]. s: lost at \(10\.0, 1\.[12]\)
 *guard does not see thief: blocked by wall at .*
1\.[34]. s: guard goes from chase to patrol
4\.[34]. s: forgotten at \(10\.0, 1\.[12]\)
