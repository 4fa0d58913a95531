suites += {'world': ['edits', 'landscape', 'layers', 'mixed_edits', 'reshaping', 'scenery', 'stamps_and_materials', 'tools', 'voxel_edits', 'worlds']}
