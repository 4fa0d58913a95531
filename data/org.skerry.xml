<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-skerry-world">
    <comment>Skerry world</comment>
    <sub-class-of type="application/zip"/>
    <icon name="org.skerry.Editor"/>
    <glob pattern="*.skerry"/>
  </mime-type>
</mime-info>
