# Loops with two entries, dead code, handlers that overlap or loop, wide operands and far jumps.
class public OddControlFlow 49 java/lang/Object
method static irreducible (I)I
    iconst_0 istore 1 iload 0 iconst_1 iand ifeq second
    first: iinc 1 3 iinc 0 -1 iload 0 ifle done
    second: iload 1 iconst_2 imul istore 1 iinc 0 -1 iload 0 ifgt first
    done: iload 1 ireturn
case irreducibleLoop I
    bipush 9 invokestatic OddControlFlow irreducible (I)I bipush 8 invokestatic OddControlFlow irreducible (I)I iadd ireturn
case unreachableNonsense I   goto live iadd athrow live: iconst_1 ireturn pop2 areturn
case overlappingHandlers I
    catch a c first java/lang/NullPointerException catch b d second java/lang/RuntimeException catch a d third any
    a: nop b: iconst_1 iconst_0 idiv c: ireturn d:
    first: iconst_1 ireturn second: iconst_2 ireturn third: iconst_3 ireturn
case handlerCoversItself I
    catch again end again any
    iconst_0 istore 0 aconst_null
    again: pop iinc 0 1 iload 0 iconst_5 if_icmpge end aconst_null athrow
    end: iload 0 ireturn
case fallsIntoHandler Ljava/lang/Object;
    catch try handler handler any
    try: new java/lang/Error dup invokespecial java/lang/Error <init> ()V
    handler: areturn
case handlerDropsTheStack I
    catch try end handler any
    bipush 9 lconst_1 try: aconst_null arraylength end: ireturn
    handler: instanceof java/lang/NullPointerException ireturn
method static loopAtEntry (I)I   top: iinc 0 -3 iload 0 ifgt top iload 0 ireturn
case branchToEntry I    bipush 10 invokestatic OddControlFlow loopAtEntry (I)I ireturn
case branchToNext I     iconst_4 iconst_1 ifeq next next: iconst_1 tableswitch same same same same: ireturn
case wideLocals D
    sipush 1000 istore 300 iinc 300 -30000 iload 300 i2l lstore 400 lload 400 l2f fstore 500 fload 500 f2d dstore 600
    ldc "x" astore 700 aload 700 pop dload 600 dreturn
case farJumps I
    iconst_0 istore 0 goto start
    near: astore 1 iinc 0 5 ret 1
    back: iload 0 ireturn
    start: pad 33000 jsr near goto back
case nestedMonitorsInOrder I
    ldc "a" dup astore 0 monitorenter aload 0 monitorenter aload 0 monitorexit
    aload 0 invokestatic java/lang/Thread holdsLock (Ljava/lang/Object;)Z aload 0 monitorexit ireturn
case returnHoldingAMonitor I   new java/lang/Object dup invokespecial java/lang/Object <init> ()V monitorenter iconst_1 ireturn
case exitWithoutEnter I        ldc "b" monitorexit iconst_1 ireturn
