1\.7 s: porter opened at \(7\.1, 3\.0\)
4\.0 s: porter arrived at \(14\.0, 3\.0\)
5\.[01] s: dog arrived at \(14\.0, 12\.0\)
