import sys

from noisefield import Field, Grid

samples = Field.preset("terrain", seed=42).fill(Grid((64, 48), step=0.125, start=(-16, 8)))
sys.stdout.buffer.write(samples.tobytes())
