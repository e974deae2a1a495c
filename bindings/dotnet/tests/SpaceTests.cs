using System;
using System.Linq;
using NUnit.Framework;

namespace Espy.Tests
{
    // Shapes, walls, queries and drawings.
    public class SpaceTests : WorldFixture
    {
        [Test]
        public void ShapesAreTestedWithNoWorld()
        {
            var ellipse = Shape.Ellipse(10, 5);
            Assert.AreEqual(new Shape(10, 0.5f, 360, 0), ellipse);
            Assert.IsTrue(ellipse.Touches(At(1, 1), default, At(1, 6)));
            Assert.IsFalse(ellipse.Touches(At(1, 1), default, At(1, 6.4f)));
            Assert.IsTrue(ellipse.Touches(At(1, 1), default, At(1, 6.4f), radius: 1));

            var (centres, results) = (new[] { At(0, 5), At(0, -1), At(0, 11) }, new bool[3]);
            Shape.Cone(10, 90).Touches(default, At(0, 1), centres, results);
            Assert.AreEqual(new[] { true, false, false }, results);
            Shape.Cone(10, 90).Touches(default, At(0, 1), centres, results, new[] { 0f, 0, 1 });
            Assert.AreEqual(new[] { true, false, true }, results);
            Assert.AreEqual((Status.Ok, Status.Fov), (ellipse.Validate(), Shape.Cone(1, 0).Validate()));
        }

        [Test]
        public void ADoorHidesAndReveals()
        {
            Add(5, 0);
            var door = World.AddPolyline(new[] { At(2, -1), At(2, 1) });
            Assert.AreEqual("", Step());
            World.Disable(door);
            Assert.IsFalse(World.IsEnabled(door));
            Assert.AreEqual("Enter, Alert", Step());
            World.Enable(door);
            Assert.IsTrue(World.IsEnabled(door) && World.Exists(door));
            Assert.AreEqual("Exit Hidden, Calm", Step());
            World.SetDef(door, new WallDef(layers: 2) { Owner = Watcher });
            Assert.AreEqual((2u, Watcher), (World.GetDef(door).Layers, World.GetDef(door).Owner));
            Assert.AreEqual("Enter, Alert", Step());
            World.Remove(door);
            Assert.IsFalse(World.Exists(door));
        }

        [Test]
        public void LinesStopAtTheFirstWall()
        {
            var box = World.AddBox(At(2, -1), At(3, 1), new WallDef(layers: 2) { UserData = 9 });
            var triangle = World.AddPolygon(new[] { At(5, -1), At(5, 1), At(6, 0) });
            var edges = World.GetEdges(triangle, new WallEdge[2], out int total);
            Assert.AreEqual((2, 3, At(5, -1), At(5, 1)), (edges.Length, total, edges[0].From, edges[0].To));

            var line = new SightLine(At(0, 0), At(4, 0));
            Assert.IsFalse(World.IsClear(line));
            Assert.IsTrue(World.Cast(line, out var hit));
            Assert.AreEqual((box, 9UL, 0f, At(-1, 0)), (hit.Wall, hit.UserData, hit.Point.Y, hit.Normal));
            Assert.AreEqual(2, hit.Point.X, 1e-5);
            Assert.AreEqual(0.5, hit.Fraction, 1e-5);
            line.BlockedBy = 1;
            Assert.IsTrue(World.IsClear(line));
            Assert.IsFalse(World.Cast(line, out _));
        }

        [Test]
        public void SightGrazesACornerThatStopsACast()
        {
            World.AddBox(At(2, 0), At(3, 1));
            var line = new SightLine(At(0, 2), At(4, -2));
            Assert.AreEqual((true, true), (World.IsClear(line), World.Cast(line, out _)));
        }

        [Test]
        public void ACastFromTheLastHitDoesNotPassTheWall()
        {
            World.AddPolyline(new[] { At(2, -3), At(3.7f, 3) });
            var place = At(0, 0.3f);
            for (int i = 0; i < 5; i++)
            {
                Assert.IsTrue(World.Cast(new SightLine(place, At(9, i / 7f)), out var hit));
                place = hit.Point;
            }
            Assert.IsTrue(World.IsClear(new SightLine(default, place)));
        }

        [Test]
        public void TilesGoRowAfterRow()
        {
            var grid = new TileGrid(3, 2) { Origin = At(10, 0), ColumnAxis = At(2, 0) };
            var map = World.AddTiles(grid, new[] { false, false, true, false, false, false });
            Assert.IsTrue(World.GetTile(map, 2, 0));
            Assert.IsTrue(World.Cast(new SightLine(At(0, 0.5f), At(28, 0.5f)), out var hit));
            Assert.AreEqual(14, hit.Point.X, 1e-5);
            World.SetTile(map, 2, 0, false);
            Assert.IsFalse(World.GetTile(map, 2, 0));
            Refused(Status.Tile, () => World.SetTile(map, -1, 0, true));
            Refused(Status.TileMap, () => World.AddTiles(new TileGrid(-1, -1), new bool[1]));
        }

        [Test]
        public void QueriesSeeTheWorldAsItIsNow()
        {
            var (far, near) = (Add(0, 4), Add(0, 2));
            Add(0, -2);
            var query = new Query(Shape.Cone(5, 90), At(9, 9)) { Facing = At(0, 1), Skip = Watcher };
            Assert.IsFalse(World.Any(query));
            query.Position = default;
            Assert.IsTrue(World.Any(query));
            Assert.AreEqual(2, World.Count(query));
            Assert.AreEqual(new[] { far },
                World.FindAll(query, new Hit[1], out int total).ToArray().Select(hit => hit.Unit));
            Assert.AreEqual(2, total);
            Assert.AreEqual(new[] { near, far },
                World.FindNearest(query, new Hit[5]).ToArray().Select(hit => hit.Unit));
        }

        [Test]
        public void ADrawingGrowsToFitAndKeepsItsContentOnError()
        {
            var drawing = new Drawing { Segments = 4 };
            drawing.Draw(Shape.Circle(1), default, default);
            Assert.AreEqual(2, Area(drawing.Fill(drawing.Figures[0])), 1e-4);
            drawing.Segments = Limits.MaxSegments;
            drawing.Draw(Shape.Ellipse(2, 1), At(5, 5), default);
            Refused(Status.Range, () => drawing.Draw(default(Shape), default, default));
            Assert.AreEqual(2 * Math.PI, Area(drawing.Corners), 1e-3);
            var outline = drawing.Outline(drawing.Figures[0]);
            Assert.AreEqual((Limits.MaxSegments + 1, outline[0]), (outline.Length, outline[^1]));
        }

        [Test]
        public void RegionsAreCutByWalls()
        {
            World.AddBox(At(-1, -2), At(1, 2));
            var drawing = new Drawing();
            drawing.Draw(World, Eye);
            Assert.AreEqual(8, Area(drawing.Corners), 1e-3);
            drawing.Draw(World, new Query(Shape.Cone(10, 90), default));
            Assert.AreEqual(1, Area(drawing.Corners), 1e-3);
        }

        [Test]
        public void AViewChoosesWhatIsDrawn()
        {
            Add(5, 0);
            Add(100, 0, data: 3);
            Step();
            var drawing = new Drawing();
            drawing.Draw(World);
            Assert.AreEqual(5, drawing.Figures.Length);
            drawing.Draw(World, new WorldView(FigureKinds.Region));
            var region = drawing.Figures.ToArray().Single();
            Assert.AreEqual((Eye, true, 1f), (region.Sensor, region.Alert, region.Awareness));
            drawing.Draw(World, new WorldView(At(90, -1), At(110, 1)));
            Assert.AreEqual(3, drawing.Figures.ToArray().Single().UserData);
        }

        private static double Area(Span<Vec2> corners)
        {
            double sum = 0;
            for (int i = 0; i < corners.Length; i += 3)
            {
                System.Numerics.Vector2 a = corners[i], b = corners[i + 1] - a, c = corners[i + 2] - a;
                sum += (b.X * c.Y - b.Y * c.X) / 2;
            }
            return sum;
        }
    }
}
