# Method selection in hierarchies that javac would not accept (JVMS 5.4.5, 5.4.6 and invokespecial).
class public OddDispatch 61 java/lang/Object
case packagePrivateIsNotOverriddenFromOutside I  new b/Middle dup invokespecial b/Middle <init> ()V invokevirtual a/Top callHidden ()I ireturn
case packagePrivateIsOverriddenAcrossAGap I      new a/Bottom dup invokespecial a/Bottom <init> ()V invokevirtual a/Top callHidden ()I ireturn
case overrideIsTransitive I                      new b/Last dup invokespecial b/Last <init> ()V invokevirtual a/Top callHidden ()I ireturn
case privateDoesNotOverride I   new b/Middle dup invokespecial b/Middle <init> ()V invokevirtual a/Top open ()I ireturn
case staticDoesNotOverride I    new a/Bottom dup invokespecial a/Bottom <init> ()V invokevirtual a/Top open ()I ireturn
case superCallSkipsNoClass I    new b/Last dup invokespecial b/Last <init> ()V invokevirtual b/Last viaTop ()I ireturn
case overloadedByResult J       new a/Top dup invokespecial a/Top <init> ()V invokevirtual a/Top open ()J lreturn
case interfaceReachesObject Z   ldc "a" ldc "a" invokeinterface java/lang/Runnable equals (Ljava/lang/Object;)Z ireturn
case interfaceHasNoClone V      ldc "a" invokeinterface java/lang/CharSequence clone ()Ljava/lang/Object; return
case anythingPassesAsInterface Ljava/lang/Object;  ldc "text" invokestatic OddDispatch pass (Ljava/lang/Runnable;)Ljava/lang/Object; areturn
case arrayMethodsAreObjects Ljava/lang/Object;     iconst_0 newarray 10 invokevirtual [I getClass ()Ljava/lang/Class; areturn
case interfaceFieldBeforeSuperclass I   getstatic b/Middle shared I ireturn
case staticIsNotInheritedFromInterface I  invokestatic b/Middle utility ()I ireturn
case privateInterfaceMethod I   new b/Middle dup invokespecial b/Middle <init> ()V invokeinterface a/Face callOwn ()I ireturn
case circular V                 new Egg return
case illTyped V                 invokestatic IllTyped harmless ()V return
case illTypedSuperclass V       invokestatic BelowIllTyped harmless ()V return
case missingCatchType V         invokestatic CatchesAbsent run ()V return
case constructorThrowsBeforeSuper Ljava/lang/Object;   new a/Top dup iconst_0 invokespecial a/Top <init> (I)V areturn
case constructorChoosesSuper Ljava/lang/Object;
    new Chooser dup iconst_0 invokespecial Chooser <init> (I)V invokevirtual Chooser getMessage ()Ljava/lang/String;
    invokestatic CallEach log (Ljava/lang/Object;)V
    new Chooser dup iconst_1 invokespecial Chooser <init> (I)V areturn
method static pass (Ljava/lang/Runnable;)Ljava/lang/Object;  aload 0 areturn

class public interface a/Face 61 java/lang/Object
field public static final shared I = 1
method public static utility ()I  iconst_1 ireturn
method private own ()I  iconst_5 ireturn
method public callOwn ()I  aload 0 invokeinterface a/Face own ()I ireturn

class public a/Top 61 java/lang/Object
field public static shared I = 2
method public <init> ()V  aload 0 invokespecial java/lang/Object <init> ()V return
method public <init> (I)V  aconst_null athrow
method hidden ()I  iconst_1 ireturn
method public open ()I  iconst_1 ireturn
method public open ()J  ldc long 64 lreturn
method public callHidden ()I  aload 0 invokevirtual a/Top hidden ()I ireturn
method public level ()I  iconst_1 ireturn

class public b/Middle 61 a/Top implements a/Face
method public <init> ()V  aload 0 invokespecial a/Top <init> ()V return
method public hidden ()I  iconst_2 ireturn
method private open ()I  iconst_2 ireturn
method public own ()I  iconst_2 ireturn
method public level ()I  iconst_2 ireturn

class public a/Bottom 61 b/Middle
method public <init> ()V  aload 0 invokespecial b/Middle <init> ()V return
method public hidden ()I  iconst_3 ireturn
method public static open ()I  iconst_3 ireturn

class public b/Last 61 a/Bottom
method public <init> ()V  aload 0 invokespecial a/Bottom <init> ()V return
method public hidden ()I  iconst_4 ireturn
method public viaTop ()I  aload 0 invokespecial a/Top level ()I ireturn

class Egg 61 Hen
class Hen 61 Egg

class IllTyped 61 java/lang/Object
method static <clinit> ()V  ldc "never" invokestatic CallEach log (Ljava/lang/Object;)V return
method static harmless ()V  return
method static wrong ()Ljava/lang/Object;  iconst_1 areturn

class BelowIllTyped 61 IllTyped
method static harmless ()V  return

class CatchesAbsent 49 java/lang/Object
method static run ()V  catch try end end Absent  try: return end: return

class Chooser 61 java/lang/Exception
method <init> (I)V
    iload 1 ifeq plain aload 0 ldc "worded" invokespecial java/lang/Exception <init> (Ljava/lang/String;)V return
    plain: aload 0 invokespecial java/lang/Exception <init> ()V return
