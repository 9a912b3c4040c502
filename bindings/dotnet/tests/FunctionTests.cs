using System;
using System.Linq;
using System.Numerics;

namespace Veer.Tests
{
    public static class FunctionTests
    {
        private static readonly AgentState s_wolf = new AgentState { Position = (0, 0), MaxSpeed = 5 };

        public static void TheLibraryPassesItsSelfTest()
        {
            Library.SelfTest();
            Check.Equal(typeof(World).Assembly.GetName().Version!.ToString(3), Library.Version);
        }

        public static void SeekGoesAtFullSpeed() =>
            Check.Equal(new Vec3(3, 4), Steer2D.Seek(s_wolf, (30, 40, 99)).DesiredVelocity);

        public static void ANewArrayHasTheLibrarysDefaults()
        {
            Species species = (new Species[1])[0];
            Check.That(species.MaxSpeed > 0 && species.ResponseTime > 0, "defaults in place of zeros");
            Check.Equal(0.5f, default(RouteOptions).Radius);
            Check.Equal(0f, new RouteOptions { Radius = 0 }.Radius);
            Check.Equal(null, default(FleeOptions).PanicDistance);
        }

        public static void BadArgumentsAreNamed()
        {
            Check.Refuses(ErrorCode.InvalidArgument, "AgentState.Position: must be set", () =>
                Steer2D.Seek(default, (1, 0)));
            Check.Refuses(ErrorCode.InvalidArgument, "target.y: must be finite", () =>
                Steer2D.Seek(s_wolf, (1, double.NaN)));
            Check.Refuses(ErrorCode.InvalidArgument, "threads: must not be negative", () => new Executor(-1).Dispose());
            Check.Refuses(ErrorCode.InvalidArgument, "random", () => Steer2D.Wander(s_wolf, default, null!));
            Check.Refuses(ErrorCode.InvalidArgument, "name: must not", () => Steer.AgentId(null!));
            Check.Refuses(ErrorCode.InvalidArgument, "U+0000", () => Steer.AgentId("a\0b"));
        }

        public static void ACallbackMayCallVeerAndMayThrow()
        {
            ulong state = 1;
            WanderSteering drawn = Steer2D.Wander(s_wolf, default, () => SplitMix64.Next(ref state));
            Check.Near(5, Steer2D.Length(drawn.DesiredVelocity), 1e-9);
            Check.Equal(1 + 0x9E3779B97F4A7C15UL, state);
            Check.Throws<TimeoutException>(() => Steer2D.Wander(s_wolf, default, () => throw new TimeoutException()));
            Check.Throws<TimeoutException>(() =>
                Steer2D.AvoidObstacles(s_wolf, (1, 0), (_, _) => throw new TimeoutException()));
            Check.Refuses(ErrorCode.InvalidArgument, "Hit.Normal", () =>
                Steer2D.AvoidObstacles(s_wolf, (1, 0), (_, _) => new Hit { Distance = 1 }));
        }

        public static void ManyNeighborsOutgrowTheCallsOwnMemory()
        {
            AgentState[] others = Enumerable.Range(1, 5000).Select(id =>
                new AgentState { Position = (id == 5000 ? 1 : 900, 0), Id = (ulong)id }).ToArray();
            Check.Equal(new Vec3(5, 0), Steer2D.Cohesion(s_wolf, others).DesiredVelocity);
        }

        public static void ABatchWorksInPlaceOnVectors()
        {
            Vector3[] positions = { new Vector3(0, 7, 0), new Vector3(1, 7, 2) };
            Vector3[] velocities = { Vector3.UnitX, Vector3.UnitZ };
            var motion = new Motion { Space = Space.XZ, Positions = positions.AsFloats() };
            motion.Velocities = velocities.AsFloats();
            Steer.IntegrateBatch(motion, 0.5f);
            Check.Equal(new Vector3(0.5f, 7, 0), positions[0]);
            Check.Equal(new Vector3(1, 7, 2.5f), positions[1]);
        }

        public static void AShortArrayIsRefused()
        {
            Check.Refuses(ErrorCode.InvalidArgument, "velocities", () =>
                Steer.IntegrateBatch(
                    new Motion { Space = Space.XY, Positions = new float[4], Velocities = new float[2] }, 1));
            Check.Refuses(ErrorCode.InvalidArgument, "positions", () =>
                Steer.IntegrateBatch(
                    new Motion { Space = Space.XY, Positions = new float[3], Velocities = new float[4] }, 1));
            Check.Refuses(ErrorCode.InvalidArgument, "Motion.Space", () =>
                Steer.IntegrateBatch(new Motion { Positions = new float[6], Velocities = new float[6] }, 1));
        }

        public static void ARouteGoesRoundAWallAndOutlivesTheNext()
        {
            using var map = new RouteMap();
            map.SetOutline(new RouteOutline { Id = 1, Points = new Vec2[] { (4, -100), (4, 3) } });
            var thin = new RouteOptions { Radius = 0 };
            Route round = map.Find((0, 0), (8, 0), thin);
            Route straight = map.Find((0, 9), (8, 9), thin);
            Check.Near(10, round.Length, 1e-3);
            Check.Near(3, round.Points[1].Y, 1e-3);
            Check.Equal(2, straight.Points.Count);

            Route again = map.Find((0, 5), (8, 5), thin, reuse: round);
            Check.That(again.Points.Array == round.Points.Array && again.Points.Count == 2, "the same array");
            Check.Equal(RouteStatus.Reached, map.FindAll(new Vec2[] { (0, 0), (1, 1) }, (8, 0))[1].Status);
        }

        public static void ValuesSurviveJson()
        {
            Value list = Value.List(true, 1.5, default(Value), "é");
            Value value =
                Value.Record(("ü", "a text that is longer than a short one"), ("b", list), ("v", new Vec3(1, 2, 3)));
            Value back = Library.FromJson(value.ToString());
            Check.Equal(value, back);
            Check.Equal(((Value)"é").GetHashCode(), back["b"][3].GetHashCode());
            Check.That(back != Value.Record(("ü", "other"), ("b", back["b"]), ("v", back["v"])), "a difference");
            Check.That(Value.Record(("a", default)) != Value.Record(("b", 1)), "other keys to differ");
            Check.That(Value.Record(("a", default)) != Value.Record(("b", default)), "other keys of nulls to differ");
            Check.Equal("{\"x\":1,\"y\":2,\"z\":3}", Library.FromJson("{\"x\": 1, \"y\": 2, \"z\": 3}").ToString());
            Check.Equal(new Vec3(1, 2, 3), Library.FromJson("{\"z\": 3, \"x\": 1, \"y\": 2}").AsVector());
            Check.Throws<InvalidCastException>(() => back["ü"].AsNumber());
            Check.Refuses(ErrorCode.InvalidArgument, "1:", () => Library.FromJson("{"));

            var loop = new (string, Value)[1];
            loop[0] = ("self", Value.Record(loop));
            Check.Refuses(ErrorCode.LimitExceeded, "nests", () => Library.ToJson(loop[0].Item2));
        }
    }
}
