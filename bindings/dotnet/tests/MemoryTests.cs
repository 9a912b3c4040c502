using System;
using System.Numerics;
using System.Threading;
using Veer.Commands;
using Veer.Components;
using Veer.Events;

namespace Veer.Tests
{
    public static class MemoryTests
    {
        public static void TheMeasureSeesGarbage() =>
            Check.That(GarbageOf(() => GC.KeepAlive(new byte[10])) > 0, "garbage");

        public static void AShootersFrameMakesNoGarbage()
        {
            ArraySegment<WorldEvent> events = default;
            ArraySegment<Vector3> positions = default;
            ArraySegment<Entity> missiles = default;
            (ArraySegment<Figure>, ArraySegment<FigureRun>) figures = default;

            long Play(int idsTaken)
            {
                using World world = World.FromBuiltinScene("shooter");
                for (int count = 0; count < idsTaken; ++count) world.Destroy(world.Create());
                using var rollback = new Rollback(world, 4);
                var orders = new[] { new Fire { EntityId = world.Entities("Weapon")[0] } };
                int shots = 0;
                long garbage = GarbageOf(() =>
                {
                    rollback.SetCommands<Fire>(world.Tick + 1, 0, orders.AsSpan(0, world.Tick % 4 == 0 ? 1 : 0));
                    rollback.Step();
                    foreach (WorldEvent happened in events = rollback.Events(events))
                    {
                        if (!happened.Is(out MissileSpawned shot) || shot.OwnerId == "Nobody") continue;
                        if (shot.Velocity != default && !world.Find(shot.EntityId).IsNone) ++shots;
                    }
                    positions = world.Column(Column.Positions, positions);
                    missiles = world.Entities("Missile", reuse: missiles);
                    figures = world.Figures(figures);
                });
                Check.That(shots > 100, "new missiles all along");
                return garbage;
            }

            // The first game lets the arrays grow. The missiles of the second have ids that were never seen.
            Play(1);
            Check.Equal(0, Play(5000));
        }

        public static void AGamesFrameMakesNoGarbage()
        {
            using World world = GameTests.Arena(GameTests.Rules());
            Entity orc = world.Find("Orc");
            world.Add(orc, new Orbit { Pace = 1 });
            Value curse = GameTests.Curse(1);
            byte[] snapshot = new byte[1 << 16];
            Check.Equal(0, GarbageOf(() =>
            {
                world.Add(orc, new Health { Points = 9 });
                world.Add(orc, new Arrive { Target = (world.Get<Agent>(orc).MaxSpeed, 0, world.Tick) });
                world.Send(curse);
                world.Step();
                world.Restore(snapshot.AsSpan(0, world.Snapshot(snapshot)));
            }));
            Check.Equal(8, world.Get<Health>(orc).Points);
        }

        public static void FunctionsBatchesAndRoutesMakeNoGarbage()
        {
            using var flock = new Flock();
            using var map = new RouteMap();
            var agents = new[] { new AgentState { Position = (0, 0) }, new AgentState { Position = (1, 0), Id = 1 } };
            float[] positions = { 0, 0, 1, 0 }, velocities = new float[4], accelerations = new float[4];
            var species = new[] { new Species { Separation = new FlockRule { Radius = 2 } } };
            Route route = default;
            Check.Equal(0, GarbageOf(() =>
            {
                Steer2D.Separation(agents[0], agents);
                Steer2D.Wander(agents[0], default, () => 0.5);
                var input = new FlockInput { Space = Space.XY, Positions = positions, Velocities = velocities };
                input.Species = species;
                flock.Steer(input, new FlockOutput { Acceleration = accelerations });
                route = map.Find((0, 0), (3, 4), reuse: route);
            }));
            Check.That(accelerations[0] < 0 && route.Length == 5, "results");
        }

        public static void ObjectsMayBeDisposedOfInAnyOrder()
        {
            var world = new World();
            var rollback = new Rollback(world, 2);
            world.Dispose();
            world.Dispose();
            Check.Equal("World", Check.Throws<ObjectDisposedException>(rollback.Step).ObjectName);
            Check.Throws<ObjectDisposedException>(world.Step);
            rollback.Dispose();
        }

        public static void AWorldThatIsDisposedOfInItsStepFinishesIt()
        {
            World? world = null, kept = null;
            using var rules = new Registry();
            rules.AddSystem("quit", Phase.BeforeSteering, lent =>
            {
                lent.Dispose();
                world!.Dispose();
            });
            rules.AddSystem("go on", Phase.AfterMoving, lent => (kept = lent).Create());
            world = new World(default, rules);
            world.Step();
            Check.Throws<ObjectDisposedException>(world.Step);
            Check.Throws<ObjectDisposedException>(() => kept!.Create());
        }

        public static void ARollbackKeepsItsWorldAndThatItsRules()
        {
            using Rollback rollback = OnAnotherThread(() => new Rollback(GameTests.Arena(GameTests.Rules()), 2));
            Collect();
            rollback.SetCommands(1, 0, new[] { GameTests.Curse(10) });
            rollback.Step();
            Check.That(rollback.Events()[0].Is(out Died _), "the rules to run");
        }

        public static void AWorldThatItsOwnCallbackNamesIsCollected()
        {
            WeakReference reference = OnAnotherThread(() =>
            {
                var world = new World();
                world.SetHostCast((_, _) => world.Tick > 0 ? null : default(Hit?));
                return new WeakReference(world);
            });
            Collect();
            Check.That(!reference.IsAlive, "the world to be gone");
        }

        /// <summary>The bytes that 300 frames allocate, after as many that let the arrays grow.</summary>
        private static long GarbageOf(Action frame)
        {
            for (int count = 0; count < 300; ++count) frame();
            long before = GC.GetAllocatedBytesForCurrentThread();
            for (int count = 0; count < 300; ++count) frame();
            return GC.GetAllocatedBytesForCurrentThread() - before;
        }

        // Mono would find stale references on this thread's stack.
        private static T OnAnotherThread<T>(Func<T> make)
        {
            T result = default!;
            var thread = new Thread(() => result = make());
            thread.Start();
            thread.Join();
            return result;
        }

        private static void Collect()
        {
            GC.Collect();
            GC.WaitForPendingFinalizers();
            GC.Collect();
        }
    }
}
