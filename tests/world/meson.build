suites += {'world': ['edits', 'landscape', 'layers', 'reshaping', 'tools', 'voxel_edits', 'worlds']}
