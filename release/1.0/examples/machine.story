1\.00 s: shut to open \(someone came\)
3\.00 s: open to shut \(not visitor and time >= 2\)
