# Constants and call sites that a bootstrap method makes: once each, with a failure remembered.
class public DynamicConstants 61 java/lang/Object
field static calls I
method static count (Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/Class;)I
    getstatic DynamicConstants calls I iconst_1 iadd dup putstatic DynamicConstants calls I ireturn
method static twice (Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/Class;J)J  lload 3 dup2 ladd lreturn
method static nothing (Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/Class;)Ljava/lang/Object;
    aload 1 invokestatic CallEach log (Ljava/lang/Object;)V aconst_null areturn
method static fail (Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/Object;)Ljava/lang/Object;
    aload 1 invokestatic CallEach log (Ljava/lang/Object;)V iconst_1 iconst_0 idiv pop aconst_null areturn
method static link (Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/invoke/MethodType;Ljava/lang/invoke/MethodHandle;)Ljava/lang/Object;
    aload 0 invokestatic CallEach log (Ljava/lang/Object;)V
    new java/lang/invoke/ConstantCallSite dup aload 3 invokespecial java/lang/invoke/ConstantCallSite <init> (Ljava/lang/invoke/MethodHandle;)V areturn
case once I  ldc dynamic a I handle H_INVOKESTATIC DynamicConstants count (Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/Class;)I ireturn
case onceForBothUses I  ldc dynamic a I handle H_INVOKESTATIC DynamicConstants count (Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/Class;)I ireturn
case nested J
    ldc dynamic outer J handle H_INVOKESTATIC DynamicConstants twice (Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/Class;J)J
        { dynamic inner J handle H_INVOKESTATIC DynamicConstants twice (Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/Class;J)J { long 5 } } lreturn
case null Ljava/lang/Object;  ldc dynamic null Ljava/lang/Object; handle H_INVOKESTATIC DynamicConstants nothing (Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/Class;)Ljava/lang/Object; areturn
case failing I  ldc dynamic failing I handle H_INVOKESTATIC DynamicConstants fail (Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/Object;)Ljava/lang/Object; ireturn
case unusedStillFails V  ldc dynamic unused I handle H_INVOKESTATIC DynamicConstants fail (Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/Object;)Ljava/lang/Object; return
case failingSite V  invokedynamic site ()V handle H_INVOKESTATIC DynamicConstants fail (Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/Object;)Ljava/lang/Object; return
case eachSiteLinks I
    iconst_m1
    invokedynamic abs (I)I handle H_INVOKESTATIC DynamicConstants link (Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/invoke/MethodType;Ljava/lang/invoke/MethodHandle;)Ljava/lang/Object;
        { handle H_INVOKESTATIC java/lang/Math abs (I)I }
    invokedynamic abs (I)I handle H_INVOKESTATIC DynamicConstants link (Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/invoke/MethodType;Ljava/lang/invoke/MethodHandle;)Ljava/lang/Object;
        { handle H_INVOKESTATIC java/lang/Math abs (I)I }
    ireturn
case siteOfWrongType V
    invokedynamic abs ()V handle H_INVOKESTATIC DynamicConstants link (Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/invoke/MethodType;Ljava/lang/invoke/MethodHandle;)Ljava/lang/Object;
        { handle H_INVOKESTATIC java/lang/Math abs (I)I } return
case methodType Ljava/lang/Object;        ldc type (I[LDynamicConstants;)V areturn
case missingInType Ljava/lang/Object;     ldc type (LAbsent;)V areturn
case missingMethod Ljava/lang/Object;     ldc handle H_INVOKESTATIC DynamicConstants absent ()V areturn
case missingField Ljava/lang/Object;      ldc handle H_GETSTATIC DynamicConstants absent I areturn
case privateOfAnother Ljava/lang/Object;  ldc handle H_GETFIELD java/lang/String hash I areturn
case fieldHandles I
    ldc handle H_PUTSTATIC DynamicConstants calls I bipush 40 invokevirtual java/lang/invoke/MethodHandle invokeExact (I)V
    ldc handle H_GETSTATIC DynamicConstants calls I invokevirtual java/lang/invoke/MethodHandle invokeExact ()I ireturn
case constructorHandle Ljava/lang/Object;
    ldc handle H_NEWINVOKESPECIAL java/lang/StringBuilder <init> (Ljava/lang/String;)V ldc "made"
    invokevirtual java/lang/invoke/MethodHandle invoke (Ljava/lang/Object;)Ljava/lang/Object; areturn
