<tileset name="a" tilewidth="16" tileheight="16" tilecount="4" objectalignment="center" tilerendersize="grid" fillmode="stretch">
<tileoffset x="1" y="2"/>
<grid orientation="orthogonal" width="16" height="8"/>
<tile id="0"><properties><property name="collides" type="bool" value="true"/></properties></tile>
<tile id="1"><image width="24" height="12"/><objectgroup>
<object x="1" y="1" width="6" height="9" rotation="15"/>
<object x="8" y="2"><polygon points="0,0 6,0 3,7"/></object>
<object template="b" x="2" y="2"/>
</objectgroup></tile>
</tileset>
