<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-cchess-kriegspiel">
    <comment>Kriegspiel game</comment>
    <icon name="cchess"/>
    <glob pattern="*.ksg"/>
    <magic>
      <match type="string" offset="0" value="CCHESS Kriegspiel game"/>
    </magic>
  </mime-type>
</mime-info>
