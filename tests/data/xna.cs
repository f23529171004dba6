// As much of XNA as generated classes use. Vectors are rows.
using System;
using System.Collections.Generic;

namespace Microsoft.Xna.Framework
{
    public static class MathHelper
    {
        public static float Clamp(float value, float low, float high) { return Math.Min(Math.Max(value, low), high); }
        public static float ToRadians(float degrees) { return degrees * (float)Math.PI / 180; }
    }

    public struct Vector3
    {
        public float X, Y, Z;
        public Vector3(float x, float y, float z) { X = x; Y = y; Z = z; }
        public static Vector3 Zero { get { return new Vector3(); } }
        public static Vector3 operator +(Vector3 a, Vector3 b) { return new Vector3(a.X + b.X, a.Y + b.Y, a.Z + b.Z); }
        public static Vector3 operator -(Vector3 a) { return new Vector3(-a.X, -a.Y, -a.Z); }
        public static Vector3 Transform(Vector3 point, Matrix by) { return (Matrix.CreateTranslation(point) * by).Translation; }
    }

    public struct Matrix
    {
        public double[] Numbers;
        public Matrix(params double[] numbers) { Numbers = numbers; }
        public static Matrix Identity { get { return CreateTranslation(Vector3.Zero); } }
        public Vector3 Translation { get { return new Vector3((float)Numbers[12], (float)Numbers[13], (float)Numbers[14]); } }
        public static Matrix CreateTranslation(Vector3 v) { return new Matrix(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, v.X, v.Y, v.Z, 1); }

        public static Matrix CreateFromAxisAngle(Vector3 axis, float radians)
        {
            double[] a = { axis.X, axis.Y, axis.Z };
            Matrix turn = Identity;
            for (int row = 0; row < 3; row++)
            {
                for (int column = 0; column < 3; column++)
                    turn.Numbers[4 * row + column] = a[row] * a[column] * (1 - Math.Cos(radians)) + (row == column
                        ? Math.Cos(radians) : a[3 - row - column] * Math.Sin(radians) * (column == (row + 1) % 3 ? 1 : -1));
            }
            return turn;
        }

        public static Matrix operator *(Matrix a, Matrix b)
        {
            var product = new double[16];
            for (int i = 0; i < 64; i++)
                product[i / 4] += a.Numbers[i / 16 * 4 + i % 4] * b.Numbers[i % 4 * 4 + i / 4 % 4];
            return new Matrix(product);
        }

        // Of an affine matrix, by cofactors.
        public static Matrix Invert(Matrix m)
        {
            Func<int, int, double> at = (row, column) => m.Numbers[row % 3 * 4 + column % 3];
            Func<int, int, double> cofactor = (r, c) => at(r + 1, c + 1) * at(r + 2, c + 2) - at(r + 1, c + 2) * at(r + 2, c + 1);
            double determinant = at(0, 0) * cofactor(0, 0) + at(0, 1) * cofactor(0, 1) + at(0, 2) * cofactor(0, 2);
            Matrix axes = Identity;
            for (int i = 0; i < 9; i++)
                axes.Numbers[i / 3 * 4 + i % 3] = cofactor(i % 3, i / 3) / determinant;
            return CreateTranslation(-m.Translation) * axes;
        }
    }
}

namespace Microsoft.Xna.Framework.Graphics
{
    public class ModelBone
    {
        public string Name;
        public int Index;
        public ModelBone Parent;
        public Matrix Transform;
    }

    public class Model
    {
        public List<ModelBone> Bones = new List<ModelBone>();
        public void CopyBoneTransformsTo(Matrix[] transforms) { Bones.ForEach(bone => transforms[bone.Index] = bone.Transform); }
    }
}
