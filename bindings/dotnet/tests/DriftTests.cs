using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using System.Text.RegularExpressions;
using NUnit.Framework;

namespace Espy.Tests
{
    // Runs in the project's root.
    public class DriftTests
    {
        // An enum's ToString does their job, and the last two are not values.
        private static readonly string[] NotBound =
        {
            "espy_event_type_name(type)", "espy_reason_name(reason)", "espy_simd_name(simd)",
            "ESPY_VERSION", "ESPY_API",
        };

        [Test]
        public void TheBindingMatchesTheHeaders() => Assert.AreEqual("", Drift(header => header));

        [Test]
        public void EveryKindOfDriftIsCaught()
        {
            foreach (var (before, after) in new[]
            {
                ("espy_vec2 from, to;", "espy_vec2 to, from;"),
                ("float fraction;", "uint32_t fraction;"),
                ("bool keep_target;", "bool keep_target, in_the_padding;"),
                ("ESPY_ENTER = 1", "ESPY_ENTER = 0"),
                ("} espy_simd;", ", ESPY_SIMD_NEW } espy_simd;"),
                ("float dt)", "double dt)"),
                ("uint32_t column, uint32_t row, bool solid", "uint32_t row, uint32_t column, bool solid"),
                ("ESPY_API espy_shape espy_circle", "ESPY_API void espy_new(void);\nESPY_API espy_shape espy_circle"),
                ("typedef struct espy_pose", "typedef struct espy_new { int a; } espy_new;\ntypedef struct espy_pose"),
                ("ESPY_MIN_RANGE 1e-6f", "ESPY_MIN_RANGE 1e-5f"),
            })
                Assert.AreNotEqual("", Drift(header => header.Replace(before, after, StringComparison.Ordinal)), after);
        }

        // What IL2CPP needs: plain data, static callbacks that are marked, and no code made at run time.
        [Test]
        public void NothingNeedsAJustInTimeCompiler()
        {
            var converted = CTranscript.Types.SelectMany(CTranscript.FieldsOf).Select(field => field.FieldType)
                .Concat(CTranscript.Functions.SelectMany(CTranscript.TypesOf))
                .Select(type => type.IsByRef ? type.GetElementType() : type)
                .Where(type => type == typeof(bool) || type.IsGenericType || !(type.IsValueType || type.IsPointer))
                .Where(type => !type.IsSubclassOf(typeof(SafeHandle)));
            CollectionAssert.IsEmpty(converted);

            var binding = typeof(World).Assembly;
            var callback = (Delegate)binding.GetType("Espy.TaskRunner")
                .GetField("KeptCallback", BindingFlags.Static | BindingFlags.NonPublic).GetValue(null);
            Assert.IsTrue(callback.Method.IsStatic);
            Assert.AreEqual("MonoPInvokeCallbackAttribute",
                callback.Method.GetCustomAttributes().Single().GetType().Name);

            string metadata = File.ReadAllText(binding.Location);
            StringAssert.Contains("System.Runtime.InteropServices", metadata);
            Assert.IsFalse(Regex.IsMatch(metadata,
                @"Reflection\.Emit|Linq\.Expressions|RuntimeBinder|MakeGeneric|Activator"));
        }

        private static string Drift(Func<string, string> edit)
        {
            string folder = Path.Combine(Path.GetTempPath(), Path.GetRandomFileName());
            Directory.CreateDirectory(Path.Combine(folder, "espy"));
            try
            {
                var headers = Directory.GetFiles("include/espy").ToDictionary(Path.GetFileName,
                    path => edit(File.ReadAllText(path)));
                foreach (var (name, text) in headers) File.WriteAllText(Path.Combine(folder, "espy", name), text);
                File.WriteAllText(Path.Combine(folder, "binding.c"), CTranscript.Write());

                var unmatched = Declared(string.Concat(headers.Values)).ToHashSet();
                unmatched.SymmetricExceptWith(Bound().Concat(NotBound));
                return string.Concat(unmatched.Select(name => $"on one side only: {name}\n")) + CompilerErrors(folder);
            }
            finally
            {
                Directory.Delete(folder, true);
            }
        }

        // Parameters go by name too, which catches a swap of two that have the same type.
        private static IEnumerable<string> Declared(string headers) =>
            Regex.Matches(headers, @"^ESPY_API [^(]*?(espy_\w+)\(([^)]*)\)", RegexOptions.Multiline)
                .Select(m => Signature(m.Groups[1].Value, Found(m.Groups[2].Value, @"(?<=[ *])\w+(?=,|$)")))
                .Concat(Found(headers, @"(?<=typedef (struct|enum) )\w+(?= \{)|(?<=#define )ESPY_\w+(?= )"));

        private static IEnumerable<string> Found(string text, string pattern) =>
            Regex.Matches(text, pattern).Select(match => match.Value);

        private static IEnumerable<string> Bound() => CTranscript.Functions
            .Select(f => Signature(f.Name, f.GetParameters().Select(p => CTranscript.Snake(p.Name))))
            .Concat(CTranscript.Types.Select(CTranscript.NameOf))
            .Concat(CTranscript.Constants.Select(CTranscript.NameOf));

        private static string Signature(string name, IEnumerable<string> parameters) =>
            $"{name}({string.Join(", ", parameters)})";

        private static string CompilerErrors(string folder)
        {
            const string Arguments = "-std=gnu17 -Wall -Wextra -Werror -fsyntax-only -I. binding.c";
            using var compiler = Process.Start(new ProcessStartInfo("cc", Arguments)
            {
                WorkingDirectory = folder,
                RedirectStandardError = true,
                UseShellExecute = false,
            });
            string errors = compiler.StandardError.ReadToEnd();
            compiler.WaitForExit();
            return compiler.ExitCode == 0 ? "" : $"cc failed:\n{errors}";
        }
    }
}
