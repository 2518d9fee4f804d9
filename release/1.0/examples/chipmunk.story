guard does not see thief: blocked by .*hook
1\.[89]. s: noticed thief by sight at \(7\.0, -?0\.0\)
3\.[67]. s: lost thief by sight at \(7\.0, 3\..\)
5\.[67]. s: forgotten thief by sight at \(7\.0, 3\..\)
[78]\... s: noticed thief by touch at \(-0\.[45], -?0\.[01]\)
[78]\... s: lost thief by touch at .*
[78]\... s: noticed thief by sight at \(-(0\.9|1\.0), -?0\.[01]\)
guard sees thief.*
