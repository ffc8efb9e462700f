"""Arcade's loader, `pytiled_parser`, opens the Tiled maps that we write."""

import pytest

pytiled_parser = pytest.importorskip("pytiled_parser")

ENDINGS = ["tmx", "tmj", "json"]

# An old map, without most of what the loader insists on.
OLD = """<map version="1.0" orientation="isometric" width="2" height="1"
tilewidth="16" tileheight="16">
<tileset firstgid="1" name="t" tilewidth="16" tileheight="16"><image source="maze.tiles.png"/>
<transformations rotate="1"/>
<tile id="0"><objectgroup><object width="4" height="4"/></objectgroup></tile>
<wangsets><wangset name="S">
<wangcornercolor name="Grass"/><wangtile tileid="0" wangid="0x10101010"/>
</wangset></wangsets></tileset>
<group><layer name="Ground" width="2" height="1"><data><tile gid="2"/><tile/></data></layer></group>
<objectgroup name="Things"><object name="Door" x="3" width="8"/></objectgroup></map>"""


@pytest.fixture
def convert(command, tmp_path):
    def run(name, text, ending, *flags):
        source = tmp_path / name
        source.write_text(text)
        out = source.with_suffix(f".{ending}")
        out = out.with_stem("copy") if out == source else out
        command("grid", "convert", source, "--out", out, *flags)
        return pytiled_parser.parse_map(out)

    return run


@pytest.mark.parametrize("ending", ENDINGS)
@pytest.mark.parametrize("layout", ["square", "hex", "diamond"])
def test_a_plain_map_has_its_walls(convert, ending, layout):
    level = convert("maze.txt", "S.#\n#.E\n", ending, "--layout", layout)
    tiles = level.tilesets[1].tiles
    walls = [["wall" in tiles[id - 1].properties for id in row] for row in level.layers[0].data]
    assert walls == [[False, False, True], [True, False, False]]


@pytest.mark.parametrize("ending", ENDINGS)
def test_an_old_map_is_completed(convert, ending):
    convert("maze.txt", "S.#\n#.E\n", "tmx")
    level = convert("old.tmx", OLD, ending, "--wall", "2")
    group, things = level.layers
    assert group.layers[0].data == [[2, 0]]
    assert [(it.name, it.coordinates.x, it.size.width) for it in things.tiled_objects] == [
        ("Door", 3, 8)
    ]
    assert level.tilesets[1].wang_sets[0].wang_tiles[0].wang_id == [0, 1] * 4
    assert level.properties == {"terrain_rules": "2=wall"}


@pytest.mark.parametrize("ending", ENDINGS)
@pytest.mark.parametrize(
    "name", ["orthogonal-outside", "isometric_staggered_grass_and_water", "desert"]
)
def test_real_maps_hold_the_same_layers(command, data, tmp_path, name, ending):
    def held(level):
        return [
            getattr(layer, key, None)
            for layer in level.layers
            for key in ("name", "data", "chunks")
        ]

    original, out = data("tiled") / "tiled-examples" / f"{name}.tmx", tmp_path / f"copy.{ending}"
    command("grid", "convert", original, "--out", out)
    assert held(pytiled_parser.parse_map(out)) == held(pytiled_parser.parse_map(original))
