# Every form of dup, pop and swap, and values that stay on the stack while locals change.
class public StackShuffles 61 java/lang/Object
case dupX1 J      iconst_1 iconst_2 iconst_3 iconst_4 iconst_5 dup_x1 invokestatic CallEach digits (IIIIII)J lreturn
case dupX2 J      iconst_1 iconst_2 iconst_3 iconst_4 iconst_5 dup_x2 invokestatic CallEach digits (IIIIII)J lreturn
case dup2 J       iconst_1 iconst_2 iconst_3 iconst_4 dup2 invokestatic CallEach digits (IIIIII)J lreturn
case dup2X1 J     iconst_1 iconst_2 iconst_3 iconst_4 dup2_x1 invokestatic CallEach digits (IIIIII)J lreturn
case dup2X2 J     iconst_1 iconst_2 iconst_3 iconst_4 dup2_x2 invokestatic CallEach digits (IIIIII)J lreturn
case dupX2OverLong J    ldc long 50 iconst_3 dup_x2 i2l lsub l2i isub i2l lreturn
case dup2OfDouble D     ldc double 1.5 dup2 dmul dreturn
case dup2X1OfLong J     iconst_3 ldc long 50 dup2_x1 l2i isub i2l lsub lreturn
case dup2X2OfLong J     iconst_3 iconst_4 ldc long 50 dup2_x2 l2i isub isub i2l lsub lreturn
case dup2X2OverLong J   ldc long 50 iconst_3 iconst_4 dup2_x2 isub i2l lsub l2i isub isub i2l lreturn
case dup2X2OfLongs J    ldc long 50 ldc long 7 dup2_x2 lsub lmul lreturn
case pop2OfTwo I        iconst_1 ldc "a" fconst_2 pop2 nop ireturn
case swapKinds C        iconst_1 ldc "abc" swap invokevirtual java/lang/String charAt (I)C ireturn
case mixedDup2X1 C      fconst_1 ldc "abc" iconst_2 dup2_x1 pop2 pop invokevirtual java/lang/String charAt (I)C ireturn
case loadedBeforeStore I  iconst_5 istore 0 iload 0 iinc 0 10 iload 0 iconst_1 istore 0 isub iload 0 isub ireturn
case returnOverLitter I   ldc "litter" dconst_1 iconst_4 ireturn
case slotChangesKind D
    ldc "a" astore 1 ldc long 3 lstore 0 lload 0 l2f fstore 1 fload 1 f2d dstore 1 dload 1 dreturn
case swappedAcrossALoop I
    iconst_5 istore 0 iconst_1 iconst_1
    loop: dup_x1 iadd swap swap iinc 0 -1 iload 0 ifgt loop
    bipush 100 imul iadd ireturn
case uninitialisedInALocal Ljava/lang/Object;
    new java/lang/StringBuilder astore 0 aload 0 iconst_1 ifeq other
    ldc "one" invokespecial java/lang/StringBuilder <init> (Ljava/lang/String;)V goto done
    other: invokespecial java/lang/StringBuilder <init> ()V
    done: aload 0 areturn
case uninitialisedIsNotNull I
    new java/lang/StringBuilder ifnull null iconst_1 ireturn
    null: iconst_0 ireturn
case everyShortLoad D
    fconst_0 fstore 0 fconst_1 fstore 1 fconst_2 fstore 2 fconst_2 fstore 3 fconst_1 fstore 4
    fload 0 fload 1 fload 2 fload 3 fload 4 fadd fadd fadd fadd f2l
    lstore 0 lload 0 lstore 1 lload 1 lstore 2 lload 2 lstore 3 lload 3 l2d
    dstore 0 dload 0 dstore 1 dload 1 dstore 2 dload 2 dstore 3 dload 3 dreturn
