suites += {'world': ['edits', 'landscape', 'layers', 'reshaping', 'scenery', 'stamps_and_materials', 'tools', 'voxel_edits', 'worlds']}
