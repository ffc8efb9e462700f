image: a.pgm
origin: [0, 0, 0]
negate: 0
mode: trinary
occupied_thresh: 0.65
free_thresh: 0.196
