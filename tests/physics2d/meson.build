suites += {'physics2d': ['character', 'faults', 'files', 'floating', 'fragments', 'live', 'materials', 'matter', 'pixels', 'queries', 'scene', 'shapes', 'spawns']}
