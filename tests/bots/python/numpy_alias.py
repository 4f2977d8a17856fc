import numpy as num
