using System;
using System.Linq;
using NUnit.Framework;
using UnityEngine;
using UnityEngine.Tilemaps;

namespace Espy.Tests
{
    // Many changes to a Tilemap in one frame, after which its bounds are what they were.
    [TestFixture(false)]
    [TestFixture(true)]
    public class TilemapRefillTests : SceneFixture
    {
        private const int Side = 6;
        private readonly bool reportsClearing;

        public TilemapRefillTests(bool reportsClearing) => this.reportsClearing = reportsClearing;

        [Test]
        public void ALevelIsReplacedTileByTile() => AssertLevelsReplace((map, level) =>
        {
            for (int i = 0; i < level.Length; i++) map.SetTile(Cell(i), level[i]);
        });

        [Test]
        public void ALevelIsReplacedBackwards() => AssertLevelsReplace((map, level) =>
        {
            for (int i = level.Length - 1; i >= 0; i--) map.SetTile(Cell(i), level[i]);
        });

        [Test]
        public void ALevelIsReplacedInOneBlock() => AssertLevelsReplace(SetBlock);

        [Test]
        public void AChangeIsKeptWhileTheBoundsOrThePlaceDiffer()
        {
            var (map, level) = FullMap();
            var outside = new Vector3Int(50, 0, 0);
            map.SetTile(outside, new Tile());
            map.SetTile(Cell(14), level[14] = null);
            map.SetTile(outside, null);
            map.CompressBounds();
            AssertWalls(level);

            Move(map, 50, 0);
            map.SetTile(Cell(15), level[15] = null);
            Move(map, 0, 0);
            AssertWalls(level);
        }

        [Test]
        public void OneChangedTileDoesNotRereadTheMap()
        {
            var (map, level) = FullMap();
            int before = map.CellsRead;
            map.SetTile(Cell(14), level[14] = null);
            AssertWalls(level);
            Assert.Less(map.CellsRead - before, 5);
        }

        private static Vector3Int Cell(int i) => new Vector3Int(i % Side, i / Side, 0);

        private static void SetBlock(Tilemap map, TileBase[] level) =>
            map.SetTilesBlock(new BoundsInt { xMax = Side, yMax = Side, zMax = 1 }, level);

        private (Tilemap, TileBase[]) FullMap()
        {
            var map = Spawn<TilemapWall>("map").GetComponent<Tilemap>();
            map.ReportsClearing = reportsClearing;
            var level = Enumerable.Repeat<TileBase>(new Tile(), Side * Side).ToArray();
            SetBlock(map, level);
            AssertWalls(level);
            return (map, level);
        }

        private void AssertLevelsReplace(Action<Tilemap, TileBase[]> fill)
        {
            var (map, level) = FullMap();
            var random = new System.Random(5);
            for (int round = 0; round < 40; round++)
            {
                for (int i = 0; i < level.Length; i++) level[i] = random.Next(2) == 0 ? new Tile() : null;
                // These two corners keep the size.
                (level[Side - 1], level[^Side]) = (new Tile(), new Tile());
                map.ClearAllTiles();
                fill(map, level);
                AssertWalls(level);
            }
        }

        // Walls stand between solid and empty cells, so each row can be read from the left.
        private static void AssertWalls(TileBase[] level)
        {
            Engine.Frame();
            var solid = new bool[level.Length];
            for (int i = 0; i < level.Length; i++)
            {
                var centre = new Vector2(i % Side + 0.5f, i / Side + 0.5f);
                bool leftIsSolid = i % Side > 0 && solid[i - 1];
                solid[i] = leftIsSolid == EspyWorld.IsClear(centre - new Vector2(1, 0), centre);
            }
            Assert.AreEqual(level.Select(tile => tile is not null), solid);
        }
    }
}
