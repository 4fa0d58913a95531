suites += {'physics2d': ['character', 'faults', 'files', 'floating', 'fragments', 'live', 'look', 'materials', 'matter', 'pixels', 'queries', 'scene', 'shapes', 'spawns']}
