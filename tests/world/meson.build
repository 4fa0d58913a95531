suites += {'world': ['edits', 'landscape', 'layers', 'reshaping', 'scenery', 'tools', 'voxel_edits', 'worlds']}
