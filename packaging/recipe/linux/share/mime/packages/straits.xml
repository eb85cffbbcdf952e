<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-straits-save">
    <comment>Straits saved game</comment>
    <icon name="straits"/>
    <glob pattern="*.straits"/>
    <magic priority="60">
      <match type="string" offset="0" value="{&quot;format&quot;:&quot;straits-save&quot;"/>
    </magic>
  </mime-type>
</mime-info>
