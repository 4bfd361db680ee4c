# An int that does not fit is narrowed when it is stored or returned as boolean, byte, char or short.
class public NarrowValues 61 java/lang/Object
field static z Z  field static b B  field static c C  field static s S  field own B
field static final fixed I = 7  field static unfixed J = long 8  field static text Ljava/lang/String; = "text"
field final ignored I = 9
method <init> ()V  aload 0 sipush 300 putfield NarrowValues own B aload 0 invokespecial java/lang/Object <init> ()V return
method static z ()Z  iconst_2 ireturn
method static b ()B  sipush 200 ireturn
method static c ()C  iconst_m1 ireturn
method static s ()S  ldc 100000 ireturn
method static same (B)I  iload 0 ireturn
case returnedBoolean I  invokestatic NarrowValues z ()Z ireturn
case returnedByte I     invokestatic NarrowValues b ()B ireturn
case returnedChar I     invokestatic NarrowValues c ()C ireturn
case returnedShort I    invokestatic NarrowValues s ()S ireturn
case passedUnchanged I  sipush 300 invokestatic NarrowValues same (B)I ireturn
case staticBoolean I    iconst_2 putstatic NarrowValues z Z getstatic NarrowValues z Z ireturn
case staticByte I       sipush 200 putstatic NarrowValues b B getstatic NarrowValues b B ireturn
case staticChar I       iconst_m1 putstatic NarrowValues c C getstatic NarrowValues c C ireturn
case staticShort I      ldc 100000 putstatic NarrowValues s S getstatic NarrowValues s S ireturn
case fieldBeforeSuper I new NarrowValues dup invokespecial NarrowValues <init> ()V getfield NarrowValues own B ireturn
case booleanArray I     iconst_1 newarray 4 dup iconst_0 bipush 6 bastore iconst_0 baload ireturn
case byteArray I        iconst_1 newarray 8 dup iconst_0 sipush 200 bastore iconst_0 baload ireturn
case charArray I        iconst_1 newarray 5 dup iconst_0 iconst_m1 castore iconst_0 caload ireturn
case constantValues J
    getstatic NarrowValues fixed I getstatic NarrowValues text Ljava/lang/String; invokevirtual java/lang/String length ()I
    iadd i2l getstatic NarrowValues unfixed J ladd lreturn
case instanceConstantIsIgnored I  new NarrowValues dup invokespecial NarrowValues <init> ()V getfield NarrowValues ignored I ireturn
case finalOutsideInitialiser I    iconst_1 putstatic NarrowValues fixed I iconst_1 ireturn
case fewerDimensions Ljava/lang/Object;  iconst_1 iconst_1 multianewarray [[[I 2 iconst_0 aaload iconst_0 aaload areturn
