install_data(
  'archipelago.skerry',
  'caves.skerry',
  'continent.skerry',
  'dam.json',
  'dam.skerry',
  'island.skerry',
  'lighthouse.vox',
  'planet.skerry',
  'quarry.json',
  'quarry.png',
  'sea_arch.nrrd',
  install_dir: get_option('datadir') / 'skerry',
)
install_data('org.skerry.xml', install_dir: get_option('datadir') / 'mime/packages')
install_subdir('../docs', install_dir: get_option('datadir') / 'doc/skerry', strip_directory: true)
