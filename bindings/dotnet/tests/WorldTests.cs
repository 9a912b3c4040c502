using System;
using System.IO;
using System.Linq;
using System.Reflection;
using Veer.Commands;
using Veer.Components;
using Veer.Events;

namespace Veer.Tests
{
    public static class WorldTests
    {
        public static void AnAgentFindsItsWayAndSaysSo()
        {
            using var world = new World();
            world.Add(world.Create(), new Wall { Points = new Vec3[] { (5, 0, -3), (5, 0, 3) } });
            Entity den = world.Create("a den whose name is longer than most: Höhle"), wolf = world.Create("Wolf");
            world.SetPosition(den, (10, 0, 0));
            world.Add(wolf, new Navigate { Target = den });
            AgentArrived arrived = default;
            float farthest = 0;
            while (!world.Events().Any(happened => happened.Is(out arrived)) && world.Tick < 900)
            {
                world.Step();
                farthest = Math.Max(farthest, Math.Abs(world.Column(Column.Positions)[wolf.Slot].Z));
            }
            Check.That(arrived.EntityId == "Wolf" && arrived.EntityId != "Wol", "the wolf's event");
            Check.Equal(wolf, world.Find(arrived.EntityId));
            Check.That(farthest > 3, "a way round the wall");
            Check.Equal(den, world.Find(world.Get<Navigate>(wolf).Target.Id));
        }

        public static void AnEditKeepsTheFieldsThatAreNotSet()
        {
            using var world = new World();
            Entity entity = world.Create();
            world.Add(entity, new Agent { MaxSpeed = 7, Radius = 2 });
            world.Add(entity, new Agent { MaxAcceleration = 3, Radius = null });
            Agent agent = world.Get<Agent>(entity);
            Check.Equal((7.0, 3.0, (double?)null), (agent.MaxSpeed, agent.MaxAcceleration, agent.Radius));
            Check.Equal(5.0, default(Agent).MaxSpeed);
            Check.That(world.Has<Transform>(entity) && !world.Has<Seek>(entity), "what an agent needs");
        }

        public static void ListsChoicesAndRecordsComeBack()
        {
            using var world = new World();
            Entity first = world.Create(), second = world.Create();
            world.Add(first,
                new Spawner { Waves = new[] { new SpawnerWave { Prefab = "Bat", Formation = WaveFormation.Wedge } } });
            world.Add(second, new Spawner { Waves = new[] { new SpawnerWave { Prefab = "Rat", Count = 4 } } });
            Spawner kept = world.Get<Spawner>(first);
            Check.Equal(4, world.Get<Spawner>(second).Waves[0].Count);
            Check.Equal(("Bat", WaveFormation.Wedge, 1),
                (kept.Waves[0].Prefab, kept.Waves[0].Formation, kept.Waves[0].Count));
        }

        public static void EveryComponentHasAStructWithItsDefaults()
        {
            Type[] types = typeof(World).Assembly.GetTypes().Where(type =>
                type.IsValueType && typeof(IComponent).IsAssignableFrom(type)).ToArray();
            Check.Equal(Library.ListComponents().Count, types.Length);
            MethodInfo check =
                typeof(WorldTests).GetMethod(nameof(CopyComponent), BindingFlags.NonPublic | BindingFlags.Static)!;
            foreach (Type type in types) check.MakeGenericMethod(type).Invoke(null, null);
        }

        public static void EveryEventOfTheScenesCanBeRead()
        {
            IRecord[] kinds = typeof(World).Assembly.GetTypes().Where(type =>
                type.IsValueType && typeof(IEvent).IsAssignableFrom(type))
                .Select(type => (IRecord)Activator.CreateInstance(type)!).ToArray();
            int seen = 0;
            foreach (string name in new[] { "pitch", "shooter" })
            {
                using World world = World.FromBuiltinScene(name);
                for (; world.Tick < 300; world.Step())
                {
                    foreach (WorldEvent happened in world.Events())
                    {
                        IRecord typed = kinds.Single(kind => kind.RecordName == happened.Name);
                        typed.ReadFrom(happened.Payload);
                        Check.Equal(happened.Payload.Count,
                            typed.GetType().GetProperties().Select(field => field.GetValue(typed)).ToArray().Length);
                        ++seen;
                    }
                }
            }
            Check.That(seen > 100, "events");
        }

        public static void AQueryFindsAndAnImpulsePushes()
        {
            using var world = new World();
            Entity near = world.Create(), far = world.Create();
            world.Add(near, new Agent());
            world.SetPosition(near, (3, 0, 4));
            world.SetPosition(far, (30, 0, 0));
            Check.Equal((near, 5.0),
                world.Query(new Query { Radius = 6 }).Select(found => (found.Entity, found.Distance)).Single());
            var before = world.Interpolate(1);
            world.Send(new Impulse { EntityId = near, Velocity = (60, 0, 0) });
            world.Step();
            Check.That(world.Position(near).X > 3.5, "a push");
            Check.Near((3 + world.Position(near).X) / 2, world.Interpolate(0.5, before).Positions[near.Slot].X, 1e-5);
        }

        public static void CommandsApplyOnTheirTick()
        {
            using var world = new World();
            Entity wolf = world.Create("Wolf");
            world.Add(wolf, new Agent());
            world.Send(new Set { EntityId = wolf, Component = "Agent", Field = "maxSpeed", Value = 8 });
            world.Schedule(3, new Despawn { EntityId = "Wolf" });
            world.Send(new Despawn { EntityId = "Nobody" });
            world.Step();
            Check.Equal(8, world.GetNumber(wolf, "Agent", "maxSpeed"));
            Check.Equal(ErrorCode.NotFound, world.Warnings().Single().Status);
            world.Step(2);
            Check.That(!world.Alive(wolf) && world.Find("Wolf").IsNone, "the wolf to be gone");
        }

        public static void MisuseIsRefusedAndChangesNothing()
        {
            using var world = new World();
            Entity gone = world.Create(), entity = world.Create("A");
            world.Destroy(gone);
            ulong hash = world.Hash();
            Check.Refuses(ErrorCode.NotFound, "", () => world.Position(gone));
            Check.Refuses(ErrorCode.NotFound, "", () => world.Add(entity, new Seek { Target = gone }));
            Check.Refuses(ErrorCode.AlreadyExists, "A", () => world.Create("A"));
            Check.Refuses(ErrorCode.InvalidArgument, "maxSpeed", () => world.Add(entity, new Agent { MaxSpeed = -1 }));
            Check.Refuses(ErrorCode.InvalidArgument, "mode", () =>
                world.Add(entity, new FollowPath { Mode = (PathMode)9 }));
            Check.Refuses(ErrorCode.InvalidArgument, "entityId", () => world.Send(new Despawn()));
            Check.Refuses(ErrorCode.InvalidArgument, "system", () => world.EditColumn(Column.Positions));
            Check.Refuses(ErrorCode.CorruptData, "", () => World.FromSave(world.Save().AsSpan(0, 40)));
            Check.Refuses(ErrorCode.InvalidArgument, "mine.json:1", () =>
                World.FromScene("{\"entities\": 3}", new SceneOptions { File = "mine.json" }));
            Check.Equal(hash, world.Hash());
        }

        public static void ARollbackCorrectsThePast()
        {
            using World onTime = World.FromBuiltinScene("chase"), late = World.FromSave(onTime.Save());
            var order = new Set { EntityId = "Hunter", Component = "Agent", Field = "maxSpeed", Value = 1 };
            onTime.Schedule(3, order);
            onTime.Step(6);
            using var rollback = new Rollback(late, 8);
            while (late.Tick < 6) rollback.Step();
            Check.Equal("Hunter", onTime.FirstDifference(late)?.Entity);
            rollback.SetCommands(3, 0, new Value[] { order });
            rollback.Resimulate();
            Check.Equal(onTime.Hash(), late.Hash());
            rollback.SetCommands<Set>(3, 0, Array.Empty<Set>());
            rollback.Resimulate();
            Check.That(onTime.Hash() != late.Hash(), "the order to be taken back");

            onTime.Restore(late.Snapshot());
            Check.Equal(null, onTime.FirstDifference(late));
        }

        public static void TheProgramsRecordingsVerify()
        {
            string[] files = Directory.GetFiles(Program.Recordings, "*.recording");
            Check.That(files.Length > 5, "recordings");
            foreach (string file in files)
            {
                using var world = new World();
                using var replay = new Replay(world, File.ReadAllBytes(file));
                Check.That(replay.HashesApply && replay.LastTick > 0, "hashes to verify");
                while (world.Tick < replay.LastTick) Check.Equal(null, replay.Step());

                using var astray = new Replay(world, File.ReadAllBytes(file));
                world.Create("Stranger");
                Check.Equal(1UL, astray.Step()?.Tick);
            }
        }

        public static void AHostsCastRunsOnTheExecutorsThreads()
        {
            using World world = World.FromBuiltinScene("school");
            using (var executor = new Executor(3)) world.SetExecutor(executor);
            world.SetHostCast((cast, _) => new Hit { Distance = cast.MaxDistance / 2, Normal = -cast.Direction });
            GC.Collect();
            world.Step(2);
            Check.Equal(2.0,
                world.Cast(new Cast { Origin = (0, 0, 0), Direction = (1, 0, 0), MaxDistance = 4 })?.Hit.Distance);
            world.SetHostCast((_, _) => throw new TimeoutException());
            Check.Throws<TimeoutException>(world.Step);
            world.SetHostCast(null);
            world.Step();
            Check.Equal(4UL, world.Tick);
        }

        public static void AReplicaSeesTheServersMissiles()
        {
            using World world = World.FromBuiltinScene("shooter");
            using var server = new Replicator();
            using var client = new Replica();
            server.Update(world);
            client.Receive(server.Welcome().Bytes);
            while (world.Entities("Missile").Count == 0 && world.Tick < 900)
            {
                world.Step();
                foreach (NetMessage message in server.Update(world)) client.Receive(message.Bytes);
            }
            Check.Equal(world.Position(world.Entities("Missile")[0]), client.Missiles(world.Tick)[0].Position);
        }

        private static void CopyComponent<T>() where T : struct, IComponent
        {
            using var world = new World();
            Entity original = world.Create(), copy = world.Create();
            world.Add(original, default(T));
            T read = world.Get<T>(original);
            foreach (PropertyInfo field in typeof(T).GetProperties())
            {
                object? expected = field.GetValue(default(T)), actual = field.GetValue(read);
                bool isScalar =
                    field.PropertyType.IsPrimitive || field.PropertyType.IsEnum || field.PropertyType == typeof(Vec3);
                if (isScalar)
                {
                    Check.That(Equals(expected, actual), $"{expected} in {typeof(T).Name}.{field.Name}, not {actual}");
                }
            }
            world.Add(copy, read);
            Check.Equal(world.Get(original, read.RecordName), world.Get(copy, read.RecordName));
        }
    }
}
