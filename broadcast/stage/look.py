from broadcast.stage.felt import felts
from broadcast.tape.looks import Look

FILES = "broadcast/stage", "broadcast/tape", "broadcast/css", "broadcast/js", "vendor/three"
STAGE = Look("broadcast/stage/film.html", FILES, segment_s=10, shapes=("wide",), webgl=True, extras=felts)
