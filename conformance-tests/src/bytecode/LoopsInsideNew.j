# A loop runs between new and the constructor's call, as where scalac inlines into an argument.
class public LoopsInsideNew 61 java/lang/Object
case objectWaitsOnTheStack Ljava/lang/Object;
    new java/lang/Integer dup iconst_1
    again: iconst_3 imul dup bipush 100 if_icmplt again
    invokespecial java/lang/Integer <init> (I)V areturn
case objectWaitsInALocal Ljava/lang/Object;
    new Counted astore 0 iconst_0 istore 1
    again: iinc 1 2 iload 1 bipush 7 if_icmplt again
    aload 0 iload 1 invokespecial Counted <init> (I)V aload 0 getfield Counted total I
    invokestatic java/lang/Integer valueOf (I)Ljava/lang/Integer; areturn

class Counted 61 java/lang/Object
field total I
method <init> (I)V
    aload 0 iload 1
    again: iload 1 iadd iinc 1 -1 iload 1 ifgt again
    putfield Counted total I aload 0 invokespecial java/lang/Object <init> ()V return
