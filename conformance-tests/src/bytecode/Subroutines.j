# jsr and ret, as compilers wrote finally blocks before Java 6, and in ways that none did.
class public Subroutines 45 java/lang/Object
case calledTwice I
    iconst_1 istore 0 jsr twice jsr twice iload 0 ireturn
    twice: astore 1 iload 0 iconst_2 imul istore 0 ret 1
case keepsOtherLocals I
    ldc "four" astore 0 jsr nothing aload 0 invokevirtual java/lang/String length ()I istore 0 jsr nothing iload 0 ireturn
    nothing: astore 1 ret 1
case nested I
    iconst_0 istore 0 jsr outer jsr outer iload 0 ireturn
    outer: astore 1 jsr inner iinc 0 100 jsr inner ret 1
    inner: astore 2 iinc 0 1 ret 2
case returnsTwoLevels I
    iconst_0 istore 0 jsr outer iload 0 ireturn
    outer: astore 1 jsr inner iinc 0 100 ret 1
    inner: astore 2 iinc 0 1 ret 1
case neverReturns I
    jsr away iconst_0 ireturn
    away: pop iconst_1 ireturn
case passesValuesOnTheStack I
    iconst_3 jsr square jsr square ireturn
    square: astore 0 dup imul ret 0
case breaksOutOfFinally I
    iconst_0 istore 0
    loop: jsr finally goto loop
    finally: astore 1 iinc 0 1 iload 0 iconst_3 if_icmpge out ret 1
    out: iload 0 ireturn
case finallyOnThrow I
    catch try end any any
    try: iconst_1 iconst_0 idiv istore 0 end: jsr finally iload 0 ireturn
    any: astore 1 jsr finally aload 1 athrow
    finally: astore 2 ldc "finally" invokestatic CallEach log (Ljava/lang/Object;)V ret 2
case catchesInside I
    iconst_0 istore 0 catch try end handler any
    jsr guarded jsr guarded iload 0 ireturn
    guarded: astore 1 try: aconst_null athrow end:
    handler: pop iinc 0 1 ret 1
case wideAndFar I
    iconst_0 istore 0 jsr far iload 0 ireturn
    far: astore 300 iinc 0 7 ret 300
