\(8, 0\) is safe for 1\.0 s
\(8, -5\) is safe
guard sees thief: 8 away, .*suspicious: awareness 50%, rising 100% a second in 80% light
guard does not see thief: too dark: 5% light < 10%. suspicious: awareness 50%
