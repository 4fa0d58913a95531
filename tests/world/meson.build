suites += {'world': ['edits', 'landscape', 'layers', 'level_edits', 'mixed_edits', 'reshaping', 'scenery', 'sections', 'stamps_and_materials', 'tools', 'voxel_edits', 'worlds']}
