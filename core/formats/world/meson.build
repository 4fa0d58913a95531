core_sources += files(
  'archive.c',
  'entries.c',
  'ground_forms.c',
  'landscape_forms.c',
  'levels_form.c',
  'part.c',
  'safekeeping.c',
  'script.c',
  'sculpting_form.c',
  'volume_form.c',
  'world_file.c',
)
